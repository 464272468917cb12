import { sumOf } from "@/lib/common/lists";
import { promptTokens } from "@/lib/model/usage";
import { expect, expectAccessible, test } from "../support";
import { tokensOf } from "./messages";
import { runScenario } from "./run-scenario";
import { fullContext, PLANTED } from "./scenarios/full-context";

const NAMES = {
  issue: "mcp__tracker__get_issue",
  instructions: "CLAUDE.md",
  skill: "ship",
  hook: "cat sprint.json",
  file: "Read",
};

test(fullContext.about, async ({ page, product }) => {
  const { sessions } = await runScenario(fullContext, { home: product.home });
  await product.must("import");
  await product.settled();
  const [main, fork] = await Promise.all(sessions.map(({ id }) => product.list(`/api/v1/sessions/${id}/context?`)));
  for (const [index, items] of [main, fork].entries()) {
    const last = sessions[index].requests.findLast(({ purpose }) => purpose === "main");
    expect(sumOf(items, ({ tokens }) => tokens)).toBe(promptTokens(last.tokens));
  }
  const tokensIn = (items, name) => items.find((item) => item.name === name)?.tokens;
  for (const [planted, name] of Object.entries(NAMES))
    expect(Math.abs(tokensIn(main, name) / tokensOf(PLANTED[planted]) - 1), name).toBeLessThan(0.15);
  // The client saved 34,000 characters of it to a file.
  expect(tokensIn(main, "Bash")).toBeLessThan(1000);
  expect(tokensIn(fork, NAMES.issue)).toBeUndefined();
  expect(await product.list(`/api/v1/sessions/${sessions[1].id}/context?scope=ever`)).toContainEqual(
    expect.objectContaining({ name: NAMES.issue, inherited: true, held: false, requests: 1, spanId: null }),
  );

  await page.goto(`/sessions/${sessions[0].id}?breakdown=true`);
  const why = page.getByRole("complementary", { name: "Where the money went" });
  await expect(why).toContainText(
    /One result of tracker: get_issue was about [\d,]+ tokens and cost .* over 5 requests/,
  );
  await page.keyboard.press("Escape");
  await page.getByRole("tab", { name: "Context" }).click();
  await expect(page.getByRole("figure", { name: /Tokens in the context/ })).toContainText("Tool results");
  await expectAccessible(page);
  await page.getByRole("button", { name: /tracker: get_issue/ }).click();
  await expect(page.getByRole("complementary")).toContainText(/This result was about .*comment 0/s);
  const { requests } = await product.json(`/api/v1/sessions/${sessions[0].id}/context/history`);
  await page.goto(`/sessions/${sessions[0].id}?span=${requests[1].spanId}`);
  await expect(page.getByRole("complementary")).toContainText("new parts of this request: tracker: get_issue (≈");

  await page.goto("/cost/context?range=all");
  await expect(page.getByRole("list", { name: "By hook" })).toContainText(NAMES.hook);
  await expectAccessible(page);
  await page.getByRole("list", { name: "By MCP server" }).getByRole("link", { name: "tracker" }).click();
  await expect(page.getByRole("table", { name: "MCP servers" })).toContainText("$0.1");
});
