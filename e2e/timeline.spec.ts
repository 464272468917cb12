import fs from "node:fs";
import type { Page } from "@playwright/test";
import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { expect, expectAccessible, forgetSignIn, holdBack, hookLinesOf, recordedTest, signIn, test } from "./support";

const pageOf = (recording: string) => `/sessions/${hookLinesOf(recording)[0].payload.session_id}`;
const rowsOf = (page: Page, name?: RegExp) =>
  page.getByRole("tree", { name: "Timeline" }).getByRole("treeitem", { name });
const cursorOf = (page: Page) => page.getByRole("treeitem", { selected: true });
const panelOf = (page: Page) =>
  page.getByRole("complementary").filter({ has: page.getByRole("button", { name: "Close" }) });
const overflows = (page: Page) => page.evaluate(() => document.documentElement.scrollWidth > window.innerWidth);

function longSession(id: string, turns: number) {
  const session = hookSession(id, Date.now() - 86_400_000);
  for (let turn = 0; turn < turns; turn++) {
    session.prompt(`Task ${turn}.`);
    for (let step = 0; step < 10; step++) {
      const error = turn === 7 && step === 3 ? "Exit code 1\nNo such gadget" : undefined;
      session.call("Bash", { command: `make step-${turn}-${step}` }, { error });
    }
    session
      .event("Stop", { last_assistant_message: `Finished **task ${turn}**` }, 1000)
      .event("Notification", {}, 600_000);
  }
  return session;
}

recordedTest(
  "the keyboard leads from a block inside a subagent to its cost, and a link restores the row",
  async ({ page }) => {
    await page.goto(pageOf("subagent"));
    await expect(rowsOf(page, /ls build/)).toHaveAttribute("aria-level", "4");
    await expect(page.getByRole("region", { name: "Overview" }).locator("path[stroke^=var]")).toHaveCount(2);
    await expectAccessible(page);

    await page.keyboard.press("b");
    await expect(cursorOf(page)).toContainText("rm -r build");
    await expect(panelOf(page)).toContainText("Blocked by a rule");
    await expect(panelOf(page)).toContainText("has been denied");
    await panelOf(page)
      .getByRole("button", { name: /^Raw records/ })
      .click();
    await panelOf(page)
      .getByRole("button", { name: /^PreToolUse/ })
      .click();
    await expect(panelOf(page)).toContainText('"hook_event_name": "PreToolUse"');
    await expectAccessible(page);

    await page.reload();
    await expect(cursorOf(page)).toContainText("rm -r build");
    await page.keyboard.press("ArrowLeft");
    await expect(panelOf(page).getByRole("row", { name: /^Output/ })).toContainText("× $15.00/M");
    await page.keyboard.press("ArrowLeft");
    await expect(cursorOf(page)).toHaveAttribute("aria-expanded", "false");
    await expect(rowsOf(page, /ls build/)).toHaveCount(0);
    await page.keyboard.press("Escape");
    await expect(panelOf(page)).toHaveCount(0);

    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
    await expectAccessible(page);
  },
);

recordedTest("the panel shows a rewrite, a diff and what a switch wrote", async ({ page }) => {
  await page.goto(pageOf("hook-ask-rewrite"));
  await rowsOf(page, /Input rewritten/).click();
  await expect(panelOf(page).getByRole("insertion")).toHaveText("command: sh deploy.sh --dry-run");
  await expect(panelOf(page).getByRole("deletion").first()).toHaveText("command: sh deploy.sh");
  await expectAccessible(page);
  await rowsOf(page, /Write docs\/notes.md/).click();
  await expect(panelOf(page).getByRole("insertion")).toHaveText("Notes");

  await page.goto(pageOf("switch-warm"));
  await page
    .getByRole("button", { name: /^Model switch at/ })
    .first()
    .click();
  await panelOf(page)
    .getByRole("button", { name: /tokens$/ })
    .click();
  await expect(cursorOf(page)).toContainText("Cache write: model switch");
});

recordedTest("a session is exported, resumed, and left for its fork", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(pageOf("fork"));
  await page.getByRole("button", { name: "Copy resume command" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^cd \/home\/dev\/shop && claude --resume [\w-]+$/);

  for (const [format, text] of [
    ["Markdown", "\n## Prompt\n"],
    ["JSON", '"records": ['],
  ]) {
    await page.getByRole("button", { name: "Export" }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: format }).click(),
    ]);
    expect(fs.readFileSync(await download.path(), "utf8")).toContain(text);
  }
  await page.getByRole("link", { name: /^Forked into/ }).click();
  await expect(page.getByRole("link", { name: /^Forked from/ })).toBeVisible();
  await expect(rowsOf(page, /Forked/)).toBeVisible();
});

recordedTest("every view fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(pageOf("subagent"));
  await expect(rowsOf(page).first()).toBeVisible();
  await expectAccessible(page);
  expect(await overflows(page)).toBe(false);
  await rowsOf(page, /ls build/).click();
  await expect(panelOf(page)).toContainText("old.txt");
  await panelOf(page).getByRole("button", { name: "Close" }).click();
  await page.getByRole("tab", { name: "Conversation" }).click();
  await expect(page.getByRole("region", { name: "Conversation" })).toContainText("Claude");
  await expectAccessible(page);
  expect(await overflows(page)).toBe(false);
});

test("a long session folds, finds, filters and zooms @short", async ({ page, product }) => {
  await product.send(longSession("long", 120).take());
  await product.settled();
  await page.goto("/sessions/long");
  await expect(rowsOf(page, /Task 7\./)).toContainText("1 failed");
  await expect(rowsOf(page, /step-/)).toHaveCount(0);

  await page.keyboard.press("/");
  await page.keyboard.type("STEP-90-");
  await expect(page.getByText("10 found")).toBeVisible();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.keyboard.press("n");
  await expect(page.getByText("2 of 10")).toBeVisible();
  await expect(cursorOf(page)).toBeInViewport();
  await expect(cursorOf(page).locator("mark")).toHaveText("step-90-");
  await page.getByRole("searchbox").fill("such gadget");
  await expect(page.getByText("1 found")).toBeVisible();

  await page.getByRole("button", { name: "Unfold all" }).click();
  expect(await rowsOf(page).count()).toBeLessThan(80);
  await page.getByRole("button", { name: "Filter" }).click();
  await page.getByRole("checkbox", { name: "Failures" }).check();
  await expect(rowsOf(page)).toContainText(["Task 7.", "step-7-3"]);
  await expect(rowsOf(page)).toHaveCount(2);
  await page.getByRole("checkbox", { name: "Failures" }).uncheck();
  await page.keyboard.press("Escape");

  const { x, y, width } = await page.getByRole("img", { name: /were active$/ }).boundingBox();
  await page.mouse.move(x + width * 0.5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.55, y + 5);
  await page.mouse.up();
  await expect(page).toHaveURL(/zoom=\d+-\d+/);
  await expect(rowsOf(page).first()).toContainText(/Task (59|60)\./);
  await expectAccessible(page);
  await page.keyboard.press("f");
  await expect(cursorOf(page)).toContainText("step-7-3");
  await expect(page).not.toHaveURL(/zoom=/);

  await page.keyboard.press("v");
  await expect(
    page
      .getByRole("region", { name: "Conversation" })
      .getByRole("strong")
      .filter({ hasText: /^task 7$/ }),
  ).toBeInViewport();
});

test("the first rows need no script, and the rest joins them in the viewer's zone without moving them", async ({
  browser,
  product,
}) => {
  await product.send(longSession("long", 120).take());
  await product.settled();
  const timezoneId = "Asia/Kathmandu";
  const page = await browser.newPage({ baseURL: product.url, timezoneId });
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const [releaseScripts, releaseSpans] = [await holdBack(page, /\.js$/), await holdBack(page, /changes/)];
  await signIn(page, product);

  await page.goto("/sessions/long", { waitUntil: "commit" });
  const row = rowsOf(page, /Task 7\./);
  await expect(row).toContainText("1 failed");
  await expect(row.getByText(/^\d\d:/)).toBeHidden();
  const place = await row.boundingBox();

  releaseScripts();
  const { items } = await product.json("/api/v1/sessions/long/timeline?q=Task 7.");
  const clock = new Date(items[0].startMs).toLocaleTimeString("en-GB", { timeZone: timezoneId });
  await expect(row.getByText(clock)).toBeVisible();
  await expect(page.getByRole("button", { name: "Unfold all" })).toBeDisabled();
  await page.keyboard.press("T");
  await page.keyboard.press("T");
  await expect(cursorOf(page)).toHaveCount(0);

  releaseSpans();
  await expect(cursorOf(page)).toContainText("Task 118.");
  await expect(page.getByRole("button", { name: /\d new$/ })).toHaveCount(0);
  await page.keyboard.press("Home");
  await expect(rowsOf(page, /Task 0\./)).toBeInViewport();
  await expect.poll(() => row.boundingBox()).toEqual(place);
  expect(errors).toEqual([]);
  await page.close();
});

test("a live session follows along at its end, keeps the reader's place elsewhere, and fetches only its tail", async ({
  page,
  product,
}) => {
  const session = longSession("live", 60);
  await product.send(session.take());
  await product.settled();
  await page.goto("/sessions/live");
  await page.getByRole("tree").focus();
  await page.keyboard.press("End");
  await expect(cursorOf(page)).toBeInViewport();

  const update = page.waitForResponse(
    async (answer) => answer.url().includes("since=") && (await answer.json()).items.length > 0,
  );
  await product.send(session.prompt("One more").call("Read", { file_path: "/work/shop/late.ts" }).take());
  expect((await (await update).json()).items.length).toBeLessThan(200);
  await expect(rowsOf(page, /late\.ts/)).toBeInViewport();

  await page.keyboard.press("Home");
  await expect(rowsOf(page, /Task 0\./)).toBeInViewport();
  await product.send(session.call("Read", { file_path: "/work/shop/later.ts" }).take());
  await expect(page.getByRole("button", { name: "1 new" })).toBeVisible();
  await expect(rowsOf(page, /Task 0\./)).toBeInViewport();
  await page.getByRole("button", { name: "1 new" }).click();
  await expect(rowsOf(page, /later\.ts/)).toBeInViewport();
});

test("markup in any field stays text, and a 5 MB output is shown a piece at a time", async ({ page, product }) => {
  const markup = `\u001b[31mred\u001b[0m <img src="/fetched" onerror="document.title='ran'"><script>document.title='ran'</script>`;
  const reply = `${markup}\n\n![picture](/fetched) [click](javascript:document.title='ran') [docs](https://example.com/docs)`;
  const id = "odd id/100%<b>";
  const output = { tool_name: "Bash", tool_use_id: "big/1?", tool_input: { command: "cat big.log" } };
  const session = hookSession(id, undefined, { branch: "<img src=/fetched>" })
    .prompt(markup)
    .call("<script>tool</script>", { [markup]: markup }, { error: markup })
    .event("PostToolUse", { ...output, tool_response: { stdout: "a line of the log\n".repeat(290_000) } })
    .event("EventOfTheFuture", { message: markup })
    .event("Stop", { last_assistant_message: reply });
  await product.send(session.take());
  await product.settled();
  const requested: string[] = [];
  page.on("request", (request) => requested.push(new URL(request.url()).pathname));

  await page.goto(`/sessions/${encodeURIComponent(id)}`);
  for (const name of [/Prompt/, /Failed/, /EventOfTheFuture/, /Stop/]) {
    await rowsOf(page, name).click();
    await expect(panelOf(page).getByRole("button", { name: /^Raw records/ })).toBeVisible();
    await expect(panelOf(page)).toContainText('red <img src="/fetched"');
  }
  await expect(panelOf(page).getByRole("link")).toHaveText(["docs"]);
  await rowsOf(page, /big\.log/).click();
  await expect(panelOf(page)).toContainText("of 5.2M characters");
  expect((await panelOf(page).innerText()).length).toBeLessThan(20_000);
  await page.keyboard.press("v");
  await expect(page.getByRole("region", { name: "Conversation" })).toContainText("[image: picture]");

  await expect(page.getByRole("main").locator("img, script")).toHaveCount(0);
  await expect(page.getByText("[31m")).toHaveCount(0);
  expect(await page.title()).not.toBe("ran");
  expect(requested).not.toContain("/fetched");
});

test("an owner masks a stored secret, and a member sees only the figures", async ({ page, product }) => {
  await product.send(hookSession("private").prompt("Refund CUST-12345678").stop().take());
  await product.settled();
  await page.goto("/settings/capture");
  await page.getByLabel("More to mask").fill("CUST-\\d{8}");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Apply to stored sessions" }).click();
  await expect(page.getByRole("dialog")).toContainText("CUST-\\d{8}");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Mask stored sessions" }).click();
  await expect(page.getByText(/^Applied to 1 session/)).toBeVisible();
  await product.settled();
  await page.goto("/sessions/private?span=gone");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Refund [REDACTED]");
  await expect(page.getByText("The row that this link points to is not in the session.")).toBeVisible();
  await page.goto("/sessions/unknown");
  await expect(page.getByText("There is no such session")).toBeVisible();
  await expectAccessible(page);

  const { path } = await product.post("/api/v1/invitations", { email: "max@example.com" });
  await forgetSignIn(page);
  await page.goto(path);
  await page.getByLabel("Name").fill("Max");
  await page.getByLabel("Password").fill("correct horse battery");
  await page.keyboard.press("Enter");
  await page.waitForURL("/settings");
  await page.goto("/sessions/private");
  await expect(page.getByText("This session is private")).toBeVisible();
  expect(await (await page.request.get("/sessions/private")).text()).not.toContain("Refund");
  await expect(page.getByRole("main")).not.toContainText("Refund");
  await expectAccessible(page);
});

test("expired content is said to be so, and its rows remain", async ({ page, product }) => {
  const session = hookSession("old", Date.now() - 40 * 86_400_000);
  await product.send(session.prompt("Old words").call("Bash", { command: "make old" }).end().take());
  await product.settled();
  const headers = { "content-type": "application/json" };
  await product.json("/api/v1/settings/retention", {
    method: "PUT",
    headers,
    body: JSON.stringify({ contentDays: 30, figuresDays: null }),
  });
  await expect.poll(async () => (await product.json("/api/v1/sessions/old")).title).toBeNull();

  await page.goto("/sessions/old");
  await expect(page.getByText(/have expired\. Times, counts and costs are kept/)).toBeVisible();
  await rowsOf(page, /Bash/).click();
  await expect(panelOf(page)).toContainText("This row's content has expired.");
  await expect(page.getByRole("main")).not.toContainText(/Old words|make old/);
  await expectAccessible(page);
});

recordedTest("the cost's breakdown names a switch's write, and leads to the costliest turn", async ({ page }) => {
  await page.goto(pageOf("switch-warm"));
  await page.getByRole("button", { name: "Where the money went" }).click();
  await expect(panelOf(page)).toContainText("all of it after a model switch");
  await expect(panelOf(page).getByRole("list", { name: "Cache writes by cause" })).toContainText("Model switch");
  await expect(panelOf(page).getByRole("list", { name: "By kind of token" })).toContainText("Cache writes");
  await expectAccessible(page);
  await panelOf(page).getByRole("list", { name: "Costliest turns" }).getByRole("button").first().click();
  await expect(panelOf(page).getByRole("rowheader", { name: "Total", exact: true })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(panelOf(page)).toContainText("Where the money went");
});
