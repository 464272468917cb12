import type { Page } from "@playwright/test";
import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { expect, expectAccessible, recordedTest, test, untilLoaded } from "./support";

const rowsOf = (page: Page, name: string) => page.getByRole("table", { name, exact: true }).locator("tbody tr");
const daysAgo = (days: number) => Date.now() - days * 86_400_000;

test("the overview teaches how to connect, then follows a session live @short", async ({ page, product }) => {
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Connect Claude Code" })).toBeVisible();
  await expectAccessible(page);

  const session = hookSession("live");
  const active = rowsOf(page, "Active now");
  await product.send(session.prompt("Fix the <b>cart</b> total").take());
  await expect(active).toContainText("Fix the <b>cart</b> total");

  await page.getByRole("button", { name: "Live" }).click();
  await product.send(session.ask("npm publish").take());
  await product.settled();
  await expect(active).toContainText("Working");
  await page.getByRole("button", { name: /^Paused/ }).click();
  await expect(active).toContainText("Waiting");
  await expectAccessible(page);

  await product.stop();
  await expect(page.getByRole("button", { name: /^Offline/ })).toBeVisible();
  await product.start();
  await product.send(session.end().take());
  await expect(page.getByText("No session is working or waiting right now.")).toBeVisible();
});

test("the list shows old history, pages through it and holds arrivals while it is read", async ({ page, product }) => {
  const old = Array.from({ length: 60 }, (_, n) =>
    hookSession(`old-${n}`, daysAgo(100 + n))
      .prompt(`Task ${n}`)
      .end(),
  );
  await product.send(old.flatMap((session) => session.take()));
  await product.settled();
  await page.goto("/sessions");
  await expect(page.getByRole("combobox", { name: "Time range" })).toHaveValue("all");
  await page.getByRole("button", { name: "Load more" }).click();
  const rows = rowsOf(page, "Sessions");
  await expect(rows).toHaveCount(60);

  await product.send(hookSession("new").prompt("A newcomer").take());
  await expect(page.getByRole("button", { name: "1 new" })).toBeVisible();
  await expect(rows.first()).toContainText("Task 0");
  await page.getByRole("button", { name: "1 new" }).click();
  await expect(rows.first()).toContainText("A newcomer");
  await expect(rows).toHaveCount(61);
});

recordedTest("filters and sorting live in the URL, and chips follow to other pages", async ({ page, product }) => {
  await page.goto("/sessions?range=all");
  const rows = rowsOf(page, "Sessions");
  await page.getByRole("button", { name: "Has blocks" }).click();
  await page.getByRole("button", { name: "Cost", exact: true }).click();
  await expect(page).toHaveURL(/has=blocks.*sort=cost/);
  const { items } = await product.json("/api/v1/sessions?has=blocks&sort=cost");
  await page.reload();
  await expect(rows).toHaveCount(items.length);
  await expect(rows.first().getByRole("link")).toHaveAttribute("href", new RegExp(items[0].id));
  await expectAccessible(page);

  await page.getByRole("button", { name: "Model", exact: true }).press("Enter");
  await page.getByRole("combobox", { name: "Find a model" }).fill("sonnet");
  await expect(page.getByRole("listbox").getByRole("option").first()).toContainText("Sonnet");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/sessions.*model=claude-sonnet/);
  await page.getByRole("link", { name: "Tools" }).click();
  await expect(page).toHaveURL(/tools.*model=claude-sonnet/);
  await page.getByRole("button", { name: "Remove model filter" }).click();
  await expect(page).not.toHaveURL(/model=/);

  await page.goto("/sessions?project=nothing&status=idle");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(rows.nth(1)).toBeVisible();
  const href = await rows.nth(1).getByRole("link").getAttribute("href");
  for (const key of ["j", "j", "j", "k", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(href);
});

recordedTest("a tool's failures lead to their rows", async ({ page }) => {
  await page.goto("/tools?range=all");
  await page.getByRole("button", { name: "Bash", exact: true }).press("Enter");
  const panel = page.getByRole("complementary", { name: "Bash" });
  const tab = panel.getByRole("tab", { name: /^Failed \d+$/ });
  await tab.click();
  await expect(panel.getByRole("link")).toHaveCount(Number((await tab.innerText()).split(" ")[1]));
  await expectAccessible(page);
  await panel.getByRole("link").first().click();
  await expect(page).toHaveURL(/\/sessions\/.+span=toolu_/);

  await page.goBack();
  await expect(panel).toBeVisible();
  await page.keyboard.press("Escape");
  await page.getByRole("tab", { name: "Tools" }).press("End");
  await expect(rowsOf(page, "Subagents").first()).toBeVisible();
});

test("search keeps what is typed before its code has loaded", async ({ page }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/_next/static/**/*.js", async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes("Search covers prompts")) await released;
    await route.fulfill({ response });
  });
  // On a slow machine the held script could hold up the load event.
  await page.goto("/sessions", { waitUntil: "domcontentloaded" });
  await untilLoaded(page);
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("why? .e");
  const dialog = page.getByRole("dialog", { name: "Search" });
  await expect(dialog.getByRole("textbox")).toHaveValue("why? .e");
  release();
  await expect(dialog.getByRole("combobox")).toBeFocused();
  await page.keyboard.type("nv");
  await expect(dialog.getByRole("combobox")).toHaveValue("why? .env");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

recordedTest("search opens a match by keyboard alone", async ({ page, product }) => {
  const [call] = (await product.json("/api/v1/tools/calls?key=Bash&outcome=blocked")).items;
  await page.goto("/sessions");
  await expect(page.getByRole("button", { name: "Live" })).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  const dialog = page.getByRole("dialog", { name: "Search" });
  await expect(dialog.getByRole("combobox")).toBeFocused();
  await page.keyboard.type("no such words");
  await expect(dialog.getByText("No matches")).toBeVisible();
  await expectAccessible(page);

  await dialog.getByRole("combobox").fill(call.spanId.toUpperCase());
  await expect(dialog.getByRole("option", { selected: true })).toContainText(call.summary);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`/sessions/${call.sessionId}?span=${call.spanId}&find=${call.spanId.toUpperCase()}`);
});

recordedTest("pages fit 390 px, and the chosen theme comes with the HTML", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/?range=all");
  for (const name of ["Sessions", "Tools", "Overview"]) {
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();
    await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
    await expect(page.getByRole("table").first()).toBeVisible();
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }

  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: "Dark theme" }).click();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 16, 20)");
  expect(await (await page.reload()).text()).toContain('data-theme="dark"');
});
