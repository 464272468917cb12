import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { snapshotSettings } from ".";

let root = "";
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "snapshot-"));
  mkdirSync(join(root, "shop/.git"), { recursive: true });
});
afterEach(() => rmSync(root, { recursive: true }));

function wholeSnapshot(files, project = "shop") {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  const places = { homeDir: join(root, "home"), configDir: join(root, "home/.claude"), managedDir: join(root, "etc") };
  return snapshotSettings(join(root, project), places);
}
const snapshot = (files, project = "shop") => wholeSnapshot(files, project).files;
const deny = (rule) => ({ permissions: { deny: [rule] } });
const onStop = (handler) => ({ hooks: { Stop: [{ hooks: [{ type: "command", ...handler }] }] } });

test("reads every layer", () => {
  const files = snapshot({
    "home/.claude/settings.json": deny("A"),
    "shop/.claude/settings.json": `\uFEFF${JSON.stringify(deny("B"), null, 2).replaceAll("\n", "\r\n")}`,
    "shop/.claude/settings.local.json": deny("C"),
    "etc/managed-settings.json": deny("D"),
    "etc/managed-settings.d/10-team.json": deny("E"),
    "etc/managed-settings.d/.draft.json": deny("hidden"),
  });
  expect(files.map((file) => `${file.layer} ${file.deny}`)).toEqual([
    "user A",
    "project B",
    "local C",
    "managed D",
    "managed E",
  ]);
});

test.each([
  [deny("R"), ["R"]],
  [{ model: "opus" }, []],
  [{}, ["F"]],
  [{ ...deny("R"), managedSourcesBehavior: "merge" }, ["F", "R"]],
])("with %j from the server, the managed rules are %j", (remote, rules) => {
  const files = snapshot({ "etc/managed-settings.json": deny("F"), "home/.claude/remote-settings.json": remote });
  expect(files.flatMap((file) => file.deny)).toEqual(rules);
});

test("marks a plugin that managed settings enable", () => {
  const files = snapshot({
    "etc/managed-settings.json": { enabledPlugins: { "a@m": true } },
    "home/.claude/plugins/installed_plugins.json": { plugins: { "a@m": [{ installPath: join(root, "a") }] } },
    "a/hooks/hooks.json": onStop({ command: "check" }),
  });
  expect(files.at(-1)).toMatchObject({ layer: "plugin", forced: true });
});

test("takes rules and hooks, and nothing else", () => {
  const http = { type: "http", url: "https://example.com/h", headers: { Authorization: "SECRET" }, timeout: 5 };
  const [file] = snapshot({
    "shop/.claude/settings.json": {
      env: { KEY: "SECRET" },
      apiKeyHelper: "SECRET",
      disableAllHooks: false,
      permissions: { allow: ["Read", 7], additionalDirectories: ["SECRET"] },
      hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ ...http, if: "Bash(git *)" }] }] },
    },
  });
  expect(file).toEqual({
    layer: "project",
    path: join(root, "shop/.claude/settings.json"),
    allow: ["Read"],
    ask: [],
    deny: [],
    disableAllHooks: false,
    hooks: [{ event: "PreToolUse", matcher: "Bash", if: "Bash(git *)", type: "http", command: http.url, timeout: 5 }],
  });
});

test("marks a cut file as unreadable and keeps the others", () => {
  const files = snapshot({ "home/.claude/settings.json": '{"permissions":', "shop/.claude/settings.json": "" });
  expect(files.map((file) => file.unreadable)).toEqual([true, undefined]);
});

test("finds local settings in the main checkout of a worktree", () => {
  const files = { "shop/.claude/settings.local.json": deny("A"), "tree/.git": `gitdir: ${root}/shop/.git/worktrees/t` };
  expect(snapshot(files, "tree/src")).toMatchObject([{ layer: "local", deny: ["A"] }]);
});

test("counts the user's file once in a session started at home", () => {
  expect(snapshot({ "home/.claude/settings.json": deny("A") }, "home")).toMatchObject([{ layer: "user" }]);
});

test("reads the hooks of enabled plugins only", () => {
  const install = (name) => [{ scope: "user", installPath: join(root, name) }];
  const files = snapshot({
    "home/.claude/settings.json": { enabledPlugins: { "a@m": true, "b@m": true } },
    "shop/.claude/settings.json": { enabledPlugins: { "b@m": false } },
    "home/.claude/plugins/installed_plugins.json": { plugins: { "a@m": install("a"), "b@m": install("b") } },
    "a/hooks/hooks.json": onStop({ command: "$CLAUDE_PLUGIN_ROOT/gone.sh" }),
    "a/.claude-plugin/plugin.json": onStop({ command: "inline" }),
    "b/hooks/hooks.json": onStop({ command: "off" }),
  });
  expect(files.flatMap((file) => file.hooks)).toMatchObject([{ scriptMissing: true }, { command: "inline" }]);
});

test.each([
  [{ command: "./there.sh" }, false],
  [{ command: "./gone.sh --flag" }, true],
  [{ command: '"$CLAUDE_PROJECT_DIR"/there.sh' }, false],
  [{ command: 'python3 "$CLAUDE_PROJECT_DIR/gone.py"' }, true],
  [{ command: "sh ~/gone.sh" }, true],
  [{ command: "hookscope wrap -- sh gone.sh" }, true],
  [{ command: "node", args: ["gone.js"] }, true],
  [{ command: "[ -x ./gone.sh ] && ./gone.sh" }, false],
  [{ command: "$TOOLS/gone.sh" }, false],
  [{ command: "sh -c 'echo hi'" }, false],
  [{ command: "prettier --write ." }, false],
])("the script of %j is missing: %s", (handler, missing) => {
  const [file] = snapshot({ "shop/there.sh": "", "shop/.claude/settings.json": onStop(handler) });
  expect(file.hooks[0].scriptMissing ?? false).toBe(missing);
});

const SERVER = { command: "SECRET", args: ["SECRET"], env: { A: "SECRET" }, url: "SECRET", headers: { A: "SECRET" } };
const listed = (entries) => entries.map(({ name, layer, disabled }) => `${layer} ${name}${disabled ? " off" : ""}`);

test("takes plugins, and the names and scopes of MCP servers, and nothing else of them", () => {
  const taken = wholeSnapshot({
    "home/.claude.json": {
      oauthAccount: "SECRET",
      mcpServers: { mine: SERVER, paused: SERVER },
      projects: {
        [join(root, "shop")]: { mcpServers: { here: SERVER }, disabledMcpServers: ["paused"] },
        [join(root, "other")]: { mcpServers: { there: SERVER } },
      },
    },
    "shop/.mcp.json": { mcpServers: { tracker: SERVER, declined: SERVER } },
    "home/.claude/settings.json": { enabledPlugins: { "a@m": true, "b@m": true, "c@m": true } },
    "shop/.claude/settings.json": { disabledMcpjsonServers: ["declined"], enabledPlugins: { "b@m": false } },
    "home/.claude/plugins/installed_plugins.json": { plugins: { "a@m": [{ installPath: join(root, "a") }] } },
    "a/.mcp.json": { flat: SERVER },
    "a/.claude-plugin/plugin.json": { mcpServers: { inline: SERVER } },
  });
  expect(JSON.stringify(taken)).not.toContain("SECRET");
  expect(listed(taken.mcpServers)).toEqual([
    "plugin plugin:a:flat",
    "plugin plugin:a:inline",
    "user mine",
    "user paused off",
    "project tracker",
    "project declined off",
    "local here",
  ]);
  expect(listed(taken.plugins)).toEqual(["user a@m", "user b@m off", "user c@m"]);
  expect(taken.plugins.map(({ notInstalled }) => notInstalled)).toEqual([undefined, true, true]);
});

test.each([
  [{ "etc/managed-mcp.json": { mcpServers: { ours: SERVER } } }, ["user mine off", "managed ours"]],
  [{ "etc/managed-settings.json": { deniedMcpServers: [{ serverName: "mine" }] } }, ["user mine off"]],
  [{ "etc/managed-settings.json": { allowedMcpServers: [] } }, ["user mine off"]],
  [{ "etc/managed-settings.json": { allowedMcpServers: [{ serverUrl: "https://*" }] } }, ["user mine"]],
  [{ "home/.claude.json": '{"mcpServers":' }, undefined],
])("with %j, the MCP servers are %j", (files, expected) => {
  const { mcpServers } = wholeSnapshot({ "home/.claude.json": { mcpServers: { mine: SERVER } }, ...files });
  expect(mcpServers && listed(mcpServers)).toEqual(expected);
});
