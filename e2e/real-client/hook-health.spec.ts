import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "../support";
import { record, writeJsonFiles } from "./record";
import * as scenarios from "./scenarios/hook-health";

test.beforeEach(({ product }) => product.must("install"));

const named = (hooks, name: string) => hooks.items.find(({ command }) => command.includes(name));

test("a mod or the hook of a flag is never taken for the logger in the settings", async ({ page, product }) => {
  const session = await record(product, scenarios.mod);
  expect((await product.json(`/api/v1/blocks?session=${session}`)).items).toMatchObject([
    { by: "hook", event: "tool.call", hook: null, candidates: [] },
    { by: "hook", event: "tool.check", hook: "shop-guard", candidates: [] },
    { by: "hook", event: "classic.PreToolUse", hook: null, candidates: [] },
  ]);
  const other = await record(product, scenarios.hookOfAFlag, "other");
  expect((await product.json(`/api/v1/blocks?session=${other}`)).items).toMatchObject([{ by: "hook", hook: null }]);
  const hooks = await product.json("/api/v1/hooks");
  // It never sees the two calls that the mod stops before the hooks of the settings.
  expect(named(hooks, "audit-log")).toMatchObject({ runs: 2, blocks: 0, mistakes: [] });
  expect(hooks.totals.blocks).toBe(4);

  await page.goto(`/blocks?session=${session}`);
  await expect(page.getByRole("region", { name: "What this page cannot see" })).toContainText(
    /1 session had a plugin's mod/,
  );
  await page.getByRole("table", { name: "Blocks", exact: true }).getByRole("button").first().click();
  await expect(page.getByRole("complementary", { name: /denied/ })).toContainText(/does not say which.*To find it/);
});

test("a guard in a file that Claude Code drops or leaves out has no runs", async ({ product }) => {
  const dropped = await product.json(`/api/v1/hooks?session=${await record(product, scenarios.rejectedSettings)}`);
  expect(dropped.items).toMatchObject([{ runs: 0, mistakes: [{ code: "rejected_settings" }] }]);
  expect(dropped.settingsProblems).toMatchObject([{ message: expect.stringContaining("cleanupPeriodDays") }]);
  const leftOut = await product.json(`/api/v1/hooks?session=${await record(product, scenarios.settingsLeftOut, "b")}`);
  expect(leftOut.items).toMatchObject([{ runs: 0, notRun: 1, mistakes: [{ code: "not_run" }] }]);
});

test("HTTP guards and broken answers fail open under their own names", async ({ product }) => {
  const [failing, down] = [createServer((_, answer) => answer.writeHead(500).end()), createServer()];
  const urls = [];
  for (const server of [failing, down]) {
    await once(server.listen(0, "127.0.0.1"), "listening");
    urls.push(`http://127.0.0.1:${(server.address() as AddressInfo).port}/guard`);
  }
  down.close();
  await record(product, scenarios.httpGuards(urls[0], urls[1])).finally(() => failing.close());
  await record(product, scenarios.brokenAnswers, "other");
  const hooks = await product.json("/api/v1/hooks");
  const failedOpen = { runs: 1, crashes: 1, failedOpen: 1 };
  for (const url of urls) {
    expect(named(hooks, url)).toMatchObject({ ...failedOpen, suggestion: expect.stringContaining("onFailure") });
  }
  for (const name of Object.keys(scenarios.BROKEN_DENIALS)) {
    expect(named(hooks, name)).toMatchObject({ ...failedOpen, mistakes: [{ code: "bad_answer" }] });
  }
  expect(hooks.unnamed).toEqual([]);
});

test(scenarios.onFailureBlock.about, async ({ product }) => {
  await record(product, scenarios.onFailureBlock);
  const hooks = await product.json("/api/v1/hooks");
  expect(["crash.sh", "slow.sh", "refuse.sh", "wrapped.sh"].map((name) => named(hooks, name))).toMatchObject([
    { crashes: 1, timeouts: 0 },
    { crashes: 0, timeouts: 1 },
    { crashes: 0, timeouts: 0 },
    { crashes: 1, timeouts: 0 },
  ]);
  expect(hooks).toMatchObject({ unnamed: [], totals: { runs: 4, blocks: 4, failedOpen: 0 } });
});

test("doctor fails while Claude Code drops the user's settings, until a session is recorded again", async ({
  product,
}) => {
  const sound = JSON.parse(readFileSync(join(product.home, ".claude/settings.json"), "utf8"));
  writeJsonFiles(product.home, { ".claude/settings.json": { ...sound, cleanupPeriodDays: "30" } });
  await record(product, scenarios.plain);
  const told = expect.stringMatching(/fail +Sessions .*no hook event.*cleanupPeriodDays must be a number/);
  expect(await product.cli("doctor")).toMatchObject({ code: 1, stdout: told });
  writeJsonFiles(product.home, { ".claude/settings.json": sound });
  expect((await product.cli("doctor")).code).toBe(1);
  await record(product, scenarios.plain, "other");
  await product.must("doctor");
});
