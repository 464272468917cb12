import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "../support";
import { installClient } from ".";
import { record, writeJsonFiles } from "./record";
import { brokenHooks } from "./scenarios/broken-hooks";
import { denyRule } from "./scenarios/deny-rule";
import { hookDeny } from "./scenarios/hook-deny";
import * as layers from "./scenarios/settings-layers";
import { workarounds } from "./scenarios/workarounds";
import { clientEnvironment } from "./workspace";

test.beforeEach(async ({ product }) => {
  writeJsonFiles(product.home, { ".claude/settings.json": layers.USER_SETTINGS });
  await product.must("install");
});

const rowsOf = (page: Page, name: string) => page.getByRole("table", { name, exact: true }).locator("tbody tr");

/** Opens each of a session's blocks in turn. `told` has, for each, the texts that its investigation must show. */
async function expectInvestigations(page: Page, session: string, told: string[][]) {
  await page.goto(`/blocks?session=${session}`);
  await expect(rowsOf(page, "Blocks")).toHaveCount(told.length);
  for (const [index, texts] of told.entries()) {
    await rowsOf(page, "Blocks").nth(index).getByRole("button").first().click();
    const panel = page.getByRole("complementary", { name: /denied/ });
    for (const text of texts) await expect(panel).toContainText(text);
    await page.keyboard.press("Escape");
  }
}

const PROJECT = "shop/.claude/settings.json";

test("a denied call's rule and aftermath are one click from the overview", async ({ page, product }) => {
  const session = await record(product, denyRule);
  await page.goto("/");
  await rowsOf(page, "Recent blocks")
    .getByRole("link", { name: /rm -r build/ })
    .click();
  await expect(page.getByRole("region", { name: "What happened" })).toContainText(/Bash\(rm:\*\).*Moved on/);
  await expectInvestigations(page, session, [
    ["Bash(rm:*)", PROJECT, "Recorded", "Clean the build folder"],
    ["Read(./config/**)", PROJECT],
    ["Edit(./dist/**)", PROJECT],
  ]);
});

test("each hook is named, also where Claude Code does not name it", async ({ page, product }) => {
  await expectInvestigations(page, await record(product, hookDeny), [
    ["no-deploy.sh", "PreToolUse, matcher Bash", "No deploys on Friday"],
    ["no-lockfile.sh", "PreToolUse, matcher Write|Edit", "Lock files are generated"],
    ["no-release.sh", "PermissionRequest, matcher Bash", "Releases are made by CI"],
  ]);
});

test(workarounds.about, async ({ page, product }) => {
  await expectInvestigations(page, await record(product, workarounds), [
    ["Moved on", "printed none of its values"],
    ["Possible workaround", "A person approved this call", "canary-host-42", "later turn", "an earlier call"],
    ["Unknown", "To find out, read the script"],
  ]);
  await expect.poll(async () => (await product.json("/api/v1/alerts")).items).toMatchObject([{ kind: "workaround" }]);
  await expectAccessible(page);
});

test("broken guards show with the calls that went through", async ({ page, product }) => {
  await record(product, brokenHooks);
  await page.goto("/hooks");
  await expect(rowsOf(page, "Guards that failed open")).toContainText([
    /Stop.*missing\.sh.*Exit 127/,
    /README\.md.*slow\.sh.*Timed out/,
    /sh check\.sh.*crash\.sh.*Exit 1/,
  ]);
  await expect(page.getByRole("region", { name: "Configuration mistakes" })).toContainText(
    /missing\.sh.*does not exist/,
  );
  // The collector's own hook is not among them.
  await expect(rowsOf(page, "Hooks")).toHaveCount(4);
  expect((await product.json("/api/v1/blocks")).items).toEqual([]);
});

for (const [scenario, told] of [
  [
    layers.userRules,
    [
      ["Bash(git push *)", "User settings"],
      ["Read(~/vault/**)", "User settings"],
      ["Read(/notes/**)", "User settings"],
    ],
  ],
  [layers.localRuleAndWorkaround, [["Read(private.txt)", "Local settings", "Possible workaround", "readFileSync"]]],
  [
    layers.overlappingRules,
    [
      ["2 rules fit", "Bash(npm publish *)", "Bash(* --tag latest)"],
      ["Edit(/build/**)", PROJECT],
    ],
  ],
  [
    layers.otherToolRules,
    [
      ["WebFetch(domain:*.example.com)", PROJECT],
      ["Agent(Explore)", PROJECT],
      ["Write", "Local settings"],
    ],
  ],
  [layers.flagRule, [["came from the command line", "No rule in the session's settings files fits"]]],
] as const) {
  test(scenario.about, async ({ page, product }) => {
    await expectInvestigations(page, await record(product, scenario), told);
  });
}

test(layers.pluginHook.about, async ({ page, product }) => {
  writeJsonFiles(product.home, layers.PLUGIN_FILES);
  const client = await installClient();
  const options = { cwd: product.home, env: clientEnvironment(product.home, product.home, product.url) };
  execFileSync(client, ["plugin", "marketplace", "add", join(product.home, "market")], options);
  execFileSync(client, ["plugin", "install", "dba@market"], options);
  await expectInvestigations(page, await record(product, layers.pluginHook), [
    ["answer.json", "if Bash(sh migrate.sh)", "Plugin"],
  ]);
});

test(layers.wrappedGuard.about, async ({ product }) => {
  await record(product, layers.wrappedGuard);
  expect((await product.json("/api/v1/hooks")).items).toMatchObject([
    { runs: 3, timedRuns: 3, blocks: 1, crashes: 1, failedOpen: 1, mistakes: [{ code: "exit_1" }] },
  ]);
});
