import { runScenario } from "./real-client";
import { denialAndSwitch } from "./real-client/scenarios/denial-and-switch";
import { expect, test } from "./support";
import { expectBlocks, expectCounts } from "./support/expect-truth";

/** Opus 4.8 charges $6.25 a million for a five-minute cache write. The client may round a tie either way. */
function estimatesUsd({ switches: [{ contextTokens }] }): number[] {
  const exact = contextTokens / 16;
  return [Math.round(exact), Math.ceil(exact - 0.5)].map((rounded) => rounded / 10_000);
}

async function expectInBrowser(page, truth) {
  const rowsOf = (name: string | RegExp) => page.getByRole("table", { name, exact: true }).locator("tbody tr");

  await page.goto("/sessions");
  await rowsOf("Sessions").getByRole("link").first().click();
  await expect(page).toHaveURL(new RegExp(`/sessions/${truth.id}`));
  await expect(page.getByRole("treeitem", { name: /Clean up and read the cart/ })).toBeVisible();
  await expect(page.getByRole("treeitem", { name: /Run the checks/ }).first()).toBeVisible();

  await page.goto("/blocks");
  await expect(rowsOf("Blocks")).toHaveText([/rm -r build/]);
  await expect(rowsOf("Blocks")).toContainText("Bash(rm:*)");

  await page.goto("/cost/switches");
  const amounts = estimatesUsd(truth).map((usd) => usd.toFixed(4));
  const estimate = new RegExp(`\\$(${amounts.join("|")})`);
  await expect(rowsOf(/^Switches/).filter({ hasText: "Opus 4.8" })).toContainText(estimate);
}

async function expectInApi(product, truth) {
  await expectCounts(product, truth);
  await expectBlocks(product, truth);
  const [{ contextTokens: _, ...switched }] = truth.switches;
  const { items } = await product.json(`/api/v1/switches?session=${truth.id}`);
  expect(items).toMatchObject([switched]);
  expect(estimatesUsd(truth)).toContain(items[0].estimatedUsd);
}

test("a real session in the terminal reaches the browser by itself", async ({ page, product }) => {
  await product.must("install");
  const { sessions } = await runScenario(denialAndSwitch("terminal"), { home: product.home, env: product.env });
  const [truth] = sessions;

  const stored = async () => (await product.fetch(`/api/v1/sessions/${truth.id}`)).json();
  await expect.poll(stored).toMatchObject({ status: "ended", tokens: truth.tokens });
  await expectInApi(product, truth);
  await expectInBrowser(page, truth);
});

test("a real session during an outage arrives once the server is back, with its own times", async ({
  page,
  product,
}) => {
  await product.must("install");
  await product.stop();
  const { sessions, output } = await runScenario(denialAndSwitch("sdk"), { home: product.home, env: product.env });
  const [truth] = sessions;
  const endedMs = Date.now();
  expect(output).not.toMatch(/hook[ _]error/i);

  await product.start();
  const stored = async () => (await product.fetch(`/api/v1/sessions/${truth.id}`)).json();
  await expect.poll(stored, { timeout: 60_000 }).toMatchObject({ status: "ended", toolCalls: truth.toolCalls });
  await product.must("flush");
  await product.settled();

  const { items } = await product.json(`/api/v1/sessions/${truth.id}/events`);
  expect(items.filter(({ payload }) => payload.hook_event_name === "PreToolUse")).toHaveLength(truth.toolCalls);
  expect(Date.parse(items.at(-1).at)).toBeLessThanOrEqual(endedMs);
  await expectInApi(product, truth);
  await expectInBrowser(page, truth);
});
