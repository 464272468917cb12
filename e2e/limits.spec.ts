import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runScenario, turn } from "./real-client";
import { expect, expectAccessible, test } from "./support";

const SONNET = "claude-sonnet-4-6";

test("the status line shows beside the person's own, and a subscriber's limits reach the page", async ({
  page,
  product,
}) => {
  const settings = join(product.home, ".claude", "settings.json");
  const own = JSON.stringify({ statusLine: { type: "command", command: "echo first; echo 'my own'", padding: 1 } });
  mkdirSync(dirname(settings), { recursive: true });
  writeFileSync(settings, own);
  await page.goto("/cost/limits");
  await expect(page.getByText("hookscope install --statusline")).toBeVisible();

  await product.must("install", "--statusline");
  const steps = [
    { ...turn("Hello.", [], "Done."), shows: "5h 62%" },
    { prompt: "Go on.", replies: [{ error: true }], shows: "5h 100%" },
  ];
  const scenario = { about: "A plan's limit", planPercent: 62, runs: [{ mode: "terminal", model: SONNET, steps }] };
  const { output, sessions } = await runScenario(scenario, { home: product.home });
  expect(output).toMatch(/first *\n *my own · \$0\.\d\d · cache warm to \d\d:\d\d, then \$0\.\d\d · 5h 62%/);
  await product.must("flush");
  await product.settled();

  expect((await product.json("/api/v1/limits")).items).toMatchObject([
    { window: "five_hour", usedPercent: 100 },
    { window: "seven_day", usedPercent: 41 },
  ]);
  expect((await product.json("/api/v1/sessions")).items).toMatchObject([{ id: sessions[0].id }]);
  await page.reload();
  await expect(page.getByRole("link", { name: "Reached" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Limit hits" })).toContainText("5-hour limit");
  await expect(page.getByRole("list", { name: "Models" })).toContainText("Sonnet 4.6");
  await expectAccessible(page);
  await page.goto("/");
  await expect(page.getByRole("link", { name: "41%" })).toBeVisible();
  await expect(page.getByText("Avoidable use")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("$");

  await product.must("uninstall");
  expect(JSON.parse(readFileSync(settings, "utf8")).statusLine).toEqual(JSON.parse(own).statusLine);
});
