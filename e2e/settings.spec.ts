import type { Page } from "@playwright/test";
import { expect, type Product, test } from "./support";

const MODEL = "claude-opus-5";

/** Another owner's save, of which the open page hears nothing. */
const saveElsewhere = (product: Product, path: string, value: object, method = "PUT") =>
  product.json(`/api/v1/${path}`, { method, body: JSON.stringify(value) });

async function saveForm(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText(/^Saved\./)).toBeVisible();
}

async function confirm(page: Page, verb: string): Promise<void> {
  await page.getByRole("dialog").getByRole("button", { name: verb }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

test("a page whose list is out of date changes only the entry that was edited", async ({ page, product }) => {
  await page.goto("/settings/prices");
  const stale = await product.json("/api/v1/settings/prices");
  await page.route("**/api/v1/settings/prices", (route) =>
    route.request().method() === "GET" ? route.fulfill({ json: stale }) : route.continue(),
  );
  for (const id of ["one", "two"]) {
    await page.getByRole("button", { name: "Map an id" }).click();
    await page.getByLabel("Id", { exact: true }).fill(id);
    await page.getByLabel("Stands for").selectOption(MODEL);
    await confirm(page, "Save");
  }
  expect((await product.json("/api/v1/settings/prices")).overrides.aliases).toEqual([
    { id: "one", model: MODEL },
    { id: "two", model: MODEL },
  ]);

  const monthly = { scope: "team", target: null, period: "month", amountUsd: 100 };
  const weekly = { ...monthly, period: "week" };
  await saveElsewhere(product, "budgets", { timeZone: "UTC", budgets: [monthly] });
  await page.goto("/settings/budgets");
  await page.getByRole("button", { name: /^Change the monthly/ }).click();
  await saveElsewhere(product, "budgets", { timeZone: "Asia/Tokyo", budgets: [monthly, weekly] });
  await page.getByLabel("Amount in US dollars").fill("250");
  await confirm(page, "Save");
  expect(await product.json("/api/v1/budgets")).toMatchObject({
    timeZone: "Asia/Tokyo",
    items: [{ ...monthly, amountUsd: 250 }, weekly],
  });

  await page.getByRole("button", { name: /^Remove the weekly/ }).click();
  await saveElsewhere(product, "budgets", { timeZone: "UTC", budgets: [{ ...weekly, amountUsd: 5 }] });
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("Someone has changed this meanwhile");
});

test("a form keeps what another owner saved while it was open, and then shows it", async ({ page, product }) => {
  await page.goto("/settings/capture");
  await saveElsewhere(product, "settings/capture", { capture: "metadata", patterns: ["THEIRS"] });
  await page.getByLabel("More to mask").fill("MINE");
  await saveForm(page);
  expect(await product.json("/api/v1/settings/capture")).toEqual({ capture: "metadata", patterns: ["THEIRS", "MINE"] });
  await expect(page.getByLabel("More to mask")).toHaveValue("THEIRS\nMINE");
  await expect(page.getByRole("radio", { name: /Metadata only/ })).toBeChecked();

  await page.goto("/settings/guard");
  await saveElsewhere(product, "settings/guard", { askAboveUsd: null, deniedModels: [MODEL] });
  await page.getByLabel("Ask above").fill("2");
  await saveForm(page);
  expect(await product.json("/api/v1/settings/guard")).toEqual({ askAboveUsd: 2, deniedModels: [MODEL] });

  await page.goto("/settings/data");
  await saveElsewhere(product, "settings/retention", { contentDays: null, figuresDays: 90 });
  await page.getByLabel("Days to keep content").fill("30");
  await saveForm(page);
  expect(await product.json("/api/v1/settings/retention")).toEqual({ contentDays: 30, figuresDays: 90 });

  await page.goto("/settings/budgets");
  await saveElsewhere(product, "settings/alerts", { denialsPerBurst: 3 }, "PATCH");
  await page.getByLabel("Costly rewrite").fill("7");
  await saveForm(page);
  expect(await product.json("/api/v1/settings/alerts")).toMatchObject({ rewriteAboveUsd: 7, denialsPerBurst: 3 });
});
