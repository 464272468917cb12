import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, type Product, test } from "../support";
import { runScenario } from "./run-scenario";
import { bash, commandHook, type Scenario, type ToolCall, turn } from "./scenario";

const BLOCKED = { blocked: { by: "hook" as const, reason: "No deploys" } };

const deploy = (outcome: Partial<ToolCall>, rest?: Partial<Scenario>): Scenario => ({
  about: "Claude tries to deploy.",
  runs: [
    { mode: "sdk", model: "claude-sonnet-4-6", steps: [turn("Deploy.", [bash("sh deploy.sh", outcome)], "Done.")] },
  ],
  ...rest,
});

function installGuard({ home }: Product, command: string) {
  mkdirSync(join(home, ".claude/hooks"), { recursive: true });
  writeFileSync(join(home, ".claude/hooks/guard.sh"), "echo 'No deploys' >&2; exit 2\n");
  const path = join(home, ".claude/settings.json");
  const settings = JSON.parse(readFileSync(path, "utf8"));
  settings.hooks.PreToolUse.push(commandHook(command, { matcher: "Bash" }));
  writeFileSync(path, JSON.stringify(settings));
}

test("a guard on one of two machines shows the other as without it, until it is installed there", async ({
  page,
  product,
  newProduct,
}) => {
  async function connect(user: string) {
    const machine = newProduct();
    const token = await product.must("token", "create", "--user", user, "--scope", "ingest");
    await machine.must("install", "--url", product.url, "--token", token);
    return machine;
  }
  async function work(machine: Product, scenario: Scenario) {
    const env = { HOOKSCOPE_MANAGED_DIR: machine.env.HOOKSCOPE_MANAGED_DIR };
    await runScenario(scenario, { home: machine.home, env });
    await machine.must("flush");
    await product.settled();
  }
  const [ada, bob] = [await connect("ada@example.com"), await connect("bob@example.com")];
  installGuard(ada, `sh ${ada.home}/.claude/hooks/guard.sh`);
  await work(ada, deploy(BLOCKED));
  const broken = JSON.stringify({ mcpServers: { tracker: { command: "false", env: { KEY: "never-sent" } } } });
  const ordinary = { settings: { permissions: { deny: ["Bash(rm:*)"] } }, files: { ".mcp.json": broken } };
  await work(bob, deploy({ answer: "yes" }, ordinary));

  await page.goto("/blocks");
  await page.getByRole("table", { name: "Blocks", exact: true }).getByRole("button").first().click();
  await page.getByRole("link", { name: "Does everyone have this?" }).click();
  const panel = page.getByRole("complementary", { name: "Hook" });
  const person = (name: string) => panel.getByRole("listitem").filter({ hasText: name });
  await expect(person("ada")).toContainText(/Has it.*User settings, since/);
  await expect(person("bob")).toContainText(/Without it.*1 session without it/);
  await expect(panel).toContainText("1 of 3 people has it. 1 is without it. 1 is unknown.");
  await expectAccessible(page);

  await panel.getByRole("button", { name: "Require" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("Deploy guard");
  await page.getByRole("dialog").getByRole("button", { name: "Require" }).click();
  await expect(panel).toContainText("Required in every project");

  expect((await product.json("/api/v1/collectors")).items).toMatchObject([
    { clientVersion: "2.1.358", failedMcpServers: [] },
    { clientVersion: "2.1.358", failedMcpServers: [{ name: "tracker", scope: "project" }] },
  ]);
  const leaks = "SELECT id FROM content.events WHERE payload::text LIKE '%never-sent%'";
  expect(JSON.parse(await product.must("sql", leaks, "--json"))).toEqual([]);

  // No hook runs, the collector's neither, so only telemetry tells of this session.
  await work(ada, deploy({ answer: "yes" }, { settings: { disableAllHooks: true } }));
  installGuard(bob, "~/.hookscope/bin/hookscope wrap -- sh ~/.claude/hooks/guard.sh");
  await work(bob, deploy(BLOCKED, { files: { ".mcp.json": "{}" } }));
  await page.reload();
  await expect(person("ada")).toContainText(/Without it.*Claude Code did not register it/);
  await expect(person("bob")).toContainText(/Has it.*1 session without it/);

  await page.goto("/hooks/changes");
  await expect(page.getByRole("table", { name: "Changes" }).getByRole("row")).toContainText([
    /Change/,
    /Removed.*Bash\(rm:\*\)/,
    /Added.*sh ~\/\.claude\/hooks\/guard\.sh/,
    /Removed.*tracker/,
  ]);
  await expect
    .poll(async () => (await product.json("/api/v1/alerts")).items)
    .toMatchObject([{ kind: "required", text: expect.stringMatching(/^ada.*Deploy guard/) }]);
});
