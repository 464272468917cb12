import type { Page } from "@playwright/test";
import { expect, expectAccessible, hookLinesOf, loadRecordings, test } from "./support";

const pageOf = (name: string) => `/sessions/${hookLinesOf(name)[0].payload.session_id}`;
const panelOf = (page: Page, name: string) => page.getByRole("complementary", { name });
const rowsOf = (page: Page, name: RegExp) => page.getByRole("treeitem", { name });

test("a session's time leads to its slowest call, and its failed calls to just those", async ({ page, product }) => {
  const [background, failing] = ["turns/background-ends-mid-turn", "turns/failed-and-blocked"];
  await loadRecordings(product, [background, failing]);
  await page.goto(pageOf(background));
  await page.getByRole("button", { name: "Where the time went" }).click();
  const time = panelOf(page, "Where the time went");
  await expect(time.getByRole("row", { name: /^In turns/ })).toContainText("19.2s");
  await expect(time.getByRole("list", { name: "Longest turns" }).getByRole("button")).toHaveText([
    "Rewrite the checkout.",
    "Build it and go on.",
  ]);
  await expectAccessible(page);
  await time.getByRole("list", { name: "Slowest calls" }).getByRole("button", { name: "Look up the tax" }).click();
  await expect(panelOf(page, "Agent")).toContainText("It is 19%.");
  await page.goBack();
  await expect(time).toBeVisible();

  // The subagent's own row and its StopFailure are failures too, but no calls.
  await page.goto(pageOf(failing));
  await page.getByRole("button", { name: "Show 1 failed call" }).click();
  await expect(rowsOf(page, /Failed/)).toHaveCount(1);
});

test("a tool's calls sort by duration, with imported times after measured ones", async ({ page, product }) => {
  await loadRecordings(product, ["turns/typed-mid-turn"]);
  await loadRecordings(product, ["turns/background-ends-mid-turn"], ["transcripts"]);
  await page.goto("/tools?range=all");
  await page.getByRole("button", { name: "Bash", exact: true }).press("Enter");
  const panel = panelOf(page, "Bash");
  await panel.getByRole("tab", { name: "Slowest" }).click();
  await expect(panel.getByRole("link")).toContainText([
    /migrated.*4\.0s/,
    /type\.sh.*3\.1s/,
    /build.*2\.1s/,
    /cart.*≤\s6\.3s/,
  ]);
  await expectAccessible(page);
});
