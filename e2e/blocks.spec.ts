import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { settingsRecord, turnRecords } from "@/lib/derive/blocks/testing/turn";
import { expect, expectAccessible, loadRecordings, type Product, test } from "./support";

const rowsOf = (page: Page, name: string) => page.getByRole("table", { name, exact: true }).locator("tbody tr");

async function sendHistory(product: Product) {
  const calls = [
    "rule Read .env",
    "ran Bash grep '<b>KEY</b>' .env.example .env",
    "rule Bash rm -r build",
    "rule Bash rm -r dist",
    "approved Bash npm test",
    "approved Bash npm test",
    "approved Bash rm -r tmp",
    "approved Bash rm -r tmp",
  ];
  // An id that must be encoded in every link.
  const session = "a b/ü?%";
  await product.send([
    settingsRecord(session, { project: { deny: ["Read(.env)", "Bash(rm -r build)", "Bash(rm * dist)"] } }),
    ...turnRecords(session, calls),
  ]);
  await product.settled();
}

test("from an empty page to a workaround, by keyboard, and on to its own link @short", async ({ page, product }) => {
  await page.goto("/blocks?range=all");
  await expect(page.getByText("No blocks yet")).toBeVisible();
  await expectAccessible(page);

  await sendHistory(product);
  await expect(rowsOf(page, "Blocks")).toHaveCount(3);
  await expect(page.getByRole("region", { name: "What this page cannot see" })).toContainText(
    "1 session without a transcript",
  );
  await expectAccessible(page);

  await page.getByRole("combobox", { name: "Aftermath" }).selectOption("Possible workaround");
  await expect(rowsOf(page, "Blocks")).toHaveCount(1);
  await page.getByRole("heading", { name: "All blocks" }).click();
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  const panel = page.getByRole("complementary", { name: "Read call denied" });
  await expect(panel).toContainText("Project settings");
  await expect(panel.getByRole("figure", { name: "Later call" })).toContainText("grep '<b>KEY</b>'");
  await expectAccessible(page);

  await panel.getByRole("link", { name: "Open page" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Read call denied");
  await page.reload();
  await expect(page.getByRole("region", { name: "Background" })).toContainText("Tidy up");
  await expectAccessible(page);
});

test("a group is marked as expected, and the rest is exported", async ({ page, product }) => {
  await sendHistory(product);
  await page.goto("/blocks?range=all");
  await rowsOf(page, "Groups").filter({ hasText: "rm" }).getByRole("button", { name: "Mark expected" }).click();
  await page.getByLabel("Note").fill("Build folders are CI's");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(rowsOf(page, "Groups").last()).toContainText("Build folders are CI's");

  await page.getByRole("checkbox", { name: "Hide expected" }).click();
  await expect(rowsOf(page, "Blocks")).toHaveCount(1);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export blocks as CSV" }).click();
  const lines = readFileSync(await (await download).path(), "utf8")
    .trim()
    .split("\r\n");
  expect(lines).toEqual([expect.stringContaining("rule,hook"), expect.stringContaining("Read(.env)")]);

  await page.getByRole("checkbox", { name: "Hide expected" }).click();
  await page.getByRole("tab", { name: "Rule" }).click();
  await page.getByRole("table", { name: "Groups" }).getByRole("button", { name: "Bash(rm * dist)" }).click();
  await expect(rowsOf(page, "Blocks")).toContainText(["rm -r dist"]);
});

test("a repeated prompt leads to a rule, and the rule to the calls it would have allowed", async ({
  page,
  product,
}) => {
  await sendHistory(product);
  await page.goto("/blocks/friction?range=all");
  await expect(rowsOf(page, "Permission prompts")).toContainText([/Bash\(npm test\).*4\.0s/, /rm.*Keep asking/]);
  await rowsOf(page, "Permission prompts").first().getByRole("button").first().click();
  await expect(page.getByText("This would have spared 2 of 2 prompts.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Test Bash(npm test)" }).click();
  await expect(rowsOf(page, "Matching calls")).toContainText([/Would be allowed/, /Would be allowed/]);
  await expectAccessible(page);

  await page.getByRole("textbox", { name: "Rule" }).fill("Bash(rm");
  await page.keyboard.press("Enter");
  await expect(page.getByText("A rule is written Tool or Tool(specifier).")).toBeVisible();
});

test("the hooks page opens on the guards that failed open", async ({ page, product }) => {
  await page.goto("/hooks?range=all");
  await expect(page.getByText("No hooks yet")).toBeVisible();
  await expectAccessible(page);

  await loadRecordings(product, ["broken-hooks", "hook-ask-rewrite"]);
  await expect(rowsOf(page, "Guards that failed open")).toHaveCount(3);
  await rowsOf(page, "Hooks")
    .getByRole("button", { name: /crash\.sh/ })
    .click();
  const panel = page.getByRole("complementary", { name: "PreToolUse hook" });
  await expect(panel).toContainText("TypeError: rules is not iterable");
  await expectAccessible(page);

  await panel.getByRole("link", { name: /sh check\.sh/ }).click();
  await expect(page).toHaveURL(/\/sessions\/.+\?span=toolu_/);
  const call = page.getByRole("complementary", { name: "Bash" });
  await expect(call).toContainText("crash.sh crashed, so it did not check this call.");
  await expectAccessible(page);
  await call.getByRole("button", { name: /crash\.sh/ }).click();
  await expect(page.getByRole("complementary").filter({ hasText: "rules is not iterable" })).toBeVisible();

  await page.goto("/hooks?range=all");
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export guards that failed open as CSV" }).click();
  const csv = readFileSync(await (await downloading).path(), "utf8");
  expect(csv.trim().split("\r\n")).toHaveLength(4);
  expect(csv).toContain("PreToolUse,sh .claude/hooks/crash.sh,crashed,true,1,");
});

test("from a file's name to its block, and from a blind spot to its sessions", async ({ page, product }) => {
  await sendHistory(product);
  await page.goto("/blocks?range=all");
  await page.getByRole("searchbox", { name: "Path or command" }).fill(".ENV");
  await expect(rowsOf(page, "Blocks")).toHaveCount(1);
  await expect(rowsOf(page, "Blocks")).toContainText("Possible workaround");
  await rowsOf(page, "Blocks").getByRole("button").first().click();
  await expect(page.getByRole("link", { name: "Find .env in the whole session" })).toHaveAttribute(
    "href",
    /\?span=.+&find=\.env$/,
  );
  await page.keyboard.press("Escape");

  await page
    .getByRole("region", { name: "What this page cannot see" })
    .getByRole("link", { name: "1 session" })
    .click();
  await expect(page.getByRole("group", { name: "Filters" })).toContainText("Without a transcript");
  await expect(rowsOf(page, "Sessions")).toHaveCount(1);
});
