import { readFileSync } from "node:fs";
import { Script } from "@/lib/server/reads/cost/testing/script";
import { expect, expectAccessible, stayWithin, test } from "./support";

const [OPUS, SONNET] = ["claude-opus-5", "claude-sonnet-5"];
const DAY_MS = 86_400_000;
const EXAMPLE = {
  requested_model: "opus",
  context_tokens: 182_340,
  cache_ttl: "5m",
  estimated_cache_write_usd: 1.1396,
  pricing: "catalog",
};

/** At noon UTC on the Wednesday of the week that lies `weeksAgo` before this one. */
function wednesday(weeksAgo: number): number {
  const today = Math.floor(Date.now() / DAY_MS) * DAY_MS;
  return today + (2.5 - ((new Date(today).getUTCDay() + 6) % 7) - 7 * weeksAgo) * DAY_MS;
}

/** Writes the context on Sonnet at $2.50 a million, and again on Opus at $6.25. */
const switched = (id: string, startMs: number, tokens: number, fields: object = {}) =>
  new Script(id, startMs)
    .turn(0, SONNET, { write: tokens })
    .switch(1, SONNET, OPUS, fields)
    .turn(2, OPUS, { write: tokens }).lines;

const figure = (page, label: string) =>
  page.locator("dl > div", { has: page.getByRole("button", { name: label, exact: true }) }).getByRole("link");

// At midnight "last week" and a budget's month may become others.
test.beforeEach(() => stayWithin(DAY_MS, 90_000));

test("last week's total leads to the costliest switch, its export and its timeline @short", async ({
  page,
  product,
}) => {
  await product.send([
    ...switched("small", wednesday(1), 20_000),
    ...switched("large", wednesday(1) + DAY_MS, 180_000, EXAMPLE),
    ...switched("earlier", wednesday(2), 400_000),
  ]);
  await product.settled();

  await page.goto("/cost");
  await page.getByRole("combobox", { name: "Time range" }).selectOption("Last week");
  await expect(figure(page, "Total")).toHaveText("$1.75");
  await expect(page.getByText("Against $3.50")).toBeVisible();
  await expect(page.getByRole("table", { name: "By model", exact: true })).toContainText("$1.25");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Breakdown" }).click();
  await expect(page.getByRole("figure", { name: "Spend over time" }).getByRole("application")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Cache", exact: true }).click();
  await expect(page.getByRole("table", { name: "Switches by person" })).toContainText("$1.25");
  await page.getByRole("link", { name: "The /model command" }).click();
  await expect(page.getByRole("table", { name: "Switches", exact: true }).getByRole("row")).toHaveCount(3);
  await page.goBack();

  await figure(page, "Switches and resumes").press("Enter");
  await expect(page.getByRole("table", { name: "Switches and resumes" }).getByRole("row")).toHaveCount(3);
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: /^Export/ }).click();
  const [, ...rows] = readFileSync(await (await downloading).path(), "utf8")
    .trim()
    .split("\r\n");
  expect(rows).toEqual([
    expect.stringMatching(/,large,.*,1\.1396,180000,1\.125,1\.089,,1\.1396$/),
    expect.stringContaining(",small,"),
  ]);

  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  const panel = page.getByRole("complementary", { name: "Switch from Sonnet 5 to Opus 5" });
  await expect(panel).toContainText("$1.1396 = 182,340 tokens × $6.25 a million");
  await expectAccessible(page);
  await panel.getByRole("link", { name: "Open on timeline" }).press("Enter");
  await expect(page).toHaveURL(/\/sessions\/large\?span=switch-/);
  await expect(page.getByRole("complementary").filter({ hasText: "$1.1396" })).toBeVisible();

  await page.goto("/cost/review?range=last-week");
  await page.emulateMedia({ media: "print" });
  await expect(figure(page, "Total").first()).toHaveText("$1.75");
  await expect(page.getByRole("navigation")).toHaveCount(0);

  const day = (atMs: number) => new Date(atMs).toISOString().slice(0, 10);
  const report = ["report", "--tz", "UTC", "--from", day(wednesday(1)), "--to", day(wednesday(1) + DAY_MS)];
  const table = await product.must(...report);
  expect(table).toMatch(/^Total .* \$1\.75$/m);
  expect(JSON.parse(await product.must(...report, "--json")).spend.costUsd).toBe(1.75);
  await product.stop();
  expect(await product.must(...report)).toBe(table);
});

test("a month's report ends with the year in its own time zone, and says what it covers", async ({ product }) => {
  await product.send([
    ...switched("november", Date.parse("2025-11-30T22:00Z"), 40_000),
    ...switched("december", Date.parse("2025-12-31T22:00Z"), 80_000),
    ...switched("january", Date.parse("2025-12-31T23:00Z"), 160_000),
  ]);
  await product.settled();
  const table = await product.must("report", "--month", "2025-12", "--tz", "Europe/Paris", "--model", "Opus 5");
  expect(table).toContain("2025-12-01 to 2025-12-31 (Europe/Paris), model claude-opus-5\n");
  expect(table).toMatch(/^Total .* \$0\.50$/m);
  expect(table).toMatch(/^Period before .* \$0\.25$/m);
  expect(table).toContain("The period before is 2025-11-01 to 2025-11-30.");
});

test("with hooks alone the page charts the estimate once, and calls it unsettled", async ({ page, product }) => {
  await page.goto("/cost");
  await expect(page.getByText("No costs yet")).toBeVisible();
  const script = new Script("hooks", Date.now() - 600_000).hook(0, "UserPromptSubmit", { prompt: "Go on" });
  // The switch has the one write of both.
  script.hook(0.5, "SessionStart", { source: "resume", context_tokens: 182_340, estimated_cache_write_usd: 0.46 });
  await product.send(script.switch(1, SONNET, OPUS, EXAMPLE).lines);

  await expect(page.getByText("These are unsettled estimates")).toBeVisible();
  await expect(figure(page, "Total")).toHaveText("—");
  await expect(figure(page, "Switches and resumes")).toHaveText("$1.14 est.");
  await page.getByRole("link", { name: "Breakdown" }).click();
  await expect(page.getByRole("figure", { name: "Spend over time" })).toContainText("Switches, estimated");
  await page.getByRole("link", { name: "Cache", exact: true }).click();
  await expect(page.getByRole("table", { name: "Costliest switches" })).toContainText("$1.1396");
  await expect(page.getByText("No resumes with a cost of their own")).toBeVisible();
  await expectAccessible(page);
});

test("an owner prices a gateway's model, sets a budget, and is alerted", async ({ page, product }) => {
  const script = new Script("gateway", Date.now() - 2000).hook(0, "SessionStart", { source: "startup" });
  await product.send(script.turn(0, "house-large", { output: 400_000 }).lines);
  await product.settled();
  await page.goto("/cost");
  await page.getByRole("link", { name: "Add a price" }).click();
  await page.getByRole("button", { name: "Map to a model" }).click();
  await page.getByRole("combobox", { name: "Stands for" }).selectOption(OPUS);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText(`stands for ${OPUS}`)).toBeVisible();
  await page.getByRole("button", { name: `Enter contract rates for ${OPUS}`, exact: true }).click();
  await page.getByRole("spinbutton", { name: "Output", exact: true }).fill("20");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("table", { name: "Your prices" })).toContainText("$20.00");
  await expect(page.getByRole("table", { name: "Your prices" })).toContainText("regional ×1.1");

  await page.getByRole("link", { name: "Guard" }).click();
  await expect(page.getByText("An ask is a refusal in /config and with -p")).toBeVisible();
  await page.getByRole("textbox", { name: "Deny switching to" }).fill("us.anthropic.claude-opus-5");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("status").filter({ hasText: "Saved" })).toBeVisible();
  expect(await product.json("/api/v1/settings/guard")).toEqual({ askAboveUsd: null, deniedModels: [OPUS] });
  await expectAccessible(page);

  await page.getByRole("link", { name: "Budgets and alerts" }).click();
  await page.getByRole("button", { name: "Add budget" }).click();
  await page.getByRole("spinbutton", { name: "Amount in US dollars" }).fill("5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Budgets" })).toContainText("$8.00 of $5.00");
  await expectAccessible(page);

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/cost/budgets");
  await expect(page.getByRole("link", { name: "Budgets and alerts" })).toBeInViewport();
  await expect(page.getByRole("link", { name: "Everyone: the monthly budget is used up" })).toBeVisible({
    timeout: 45_000,
  });
  await expectAccessible(page);
});
