import type { Locator } from "@playwright/test";
import { expect, expectAccessible, hookLinesOf, newPage, recordedTest, signIn } from "./support";

const SESSION = `/sessions/${hookLinesOf("plain")[0].payload.session_id}`;

async function expectBeside(floating: Locator, trigger: Locator) {
  await expect(floating).toBeInViewport({ ratio: 1 });
  const [a, b] = [await floating.boundingBox(), await trigger.boundingBox()];
  expect(Math.min(Math.abs(a.y - b.y - b.height), Math.abs(b.y - a.y - a.height))).toBeLessThan(6);
  expect(a.x < b.x + b.width && b.x < a.x + a.width).toBe(true);
}

recordedTest("a popover works by keyboard, and holds the page's keys back while it is open", async ({ page }) => {
  await page.goto(SESSION);
  const button = page.getByRole("button", { name: "Filter" });
  const popover = page.getByRole("dialog", { name: "Filter" });
  await button.press("Enter");
  await expectBeside(popover, button);
  await expect(popover.getByRole("checkbox").first()).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(popover).toHaveCount(0);
  await expect(button).toBeFocused();
});

recordedTest("a dialog that a table's menu opens gives the focus back to the menu's button", async ({ page }) => {
  await page.goto("/settings/people");
  const button = page.getByRole("button", { name: "Manage" }).first();
  await button.press("Enter");
  await expectBeside(page.getByRole("dialog", { name: "Manage" }), button);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: /^Edit/ }).getByLabel("Name")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(button).toBeFocused();
});

recordedTest("a tooltip opens on hover, and on a focus that scrolls the page", async ({ page }) => {
  await page.goto("/cost/cache?range=all");
  const terms = page.locator("button.cursor-help");
  await terms.first().hover();
  await expectBeside(page.getByRole("tooltip"), terms.first());
  await page.mouse.move(0, 0);
  await expect(page.getByRole("tooltip")).toHaveCount(0);

  await expect(terms.last()).not.toBeInViewport();
  await terms.last().focus();
  await expectBeside(page.getByRole("tooltip"), terms.last());
  await expect(terms.last()).toHaveAccessibleDescription(await page.getByRole("tooltip").innerText());
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});

recordedTest("a figure's definition leaves the figure free to be clicked", async ({ page }) => {
  await page.goto("/?range=all");
  const label = page.getByRole("button", { name: "Possible workarounds" });
  await label.hover();
  await expectBeside(page.getByRole("tooltip"), label);
  await page.locator("dt", { has: label }).locator("+ dd a").click({ timeout: 3000 });
  await expect(page).toHaveURL(/aftermath=workaround/);
});

recordedTest("on a phone, a tap opens a tooltip or a popover within the screen", async ({ browser, product }) => {
  const page = await newPage(browser, { baseURL: product.url, hasTouch: true, viewport: { width: 360, height: 700 } });
  await signIn(page, product);
  await page.goto("/cost/cache?range=all");
  const term = page.getByRole("region", { name: "Switches by person" }).getByRole("button", { name: "Written" });
  await term.tap();
  await expectBeside(page.getByRole("tooltip"), term);
  const button = page.getByRole("button", { name: "Model", exact: true }).first();
  await button.tap();
  await expect(page.getByRole("combobox", { name: "Find a model" })).toBeFocused();
  await expectBeside(page.getByRole("dialog", { name: "Model" }), button);
  await expect(page.getByRole("tooltip")).toHaveCount(0);
  await page.context().close();
});
