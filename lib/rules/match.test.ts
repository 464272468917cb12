import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toMetadata } from "@/lib/sources/metadata";
import { describeInput } from "@/lib/sources/tool-input";
import { canTest, effectOf } from "./effect";
import { rulesInForce } from "./in-force";
import { analyse, touches } from "./match";
import { foldersOf } from "./paths";
import { parseRule, splitRules } from "./rule";
import { callOf, PROJECT, snapshotOf } from "./testing/calls";
import groups from "./testing/client-verdicts.json";
import { verdictOf } from "./testing/verdict";
import { matchesWildcard } from "./wildcard";

// What the real client decided. e2e/real-client replays the same table against it.
describe.each(groups)("$name", (group) => {
  const rules = rulesInForce(snapshotOf({ user: group.user, project: group.project }));
  const cases = ["deny", "ask", "allow"].flatMap((verdict) => group[verdict].map((call) => [call, verdict]));
  test.each(cases)("%j: %s", (call, verdict) => {
    expect(verdictOf(rules, callOf(call))).toBe(verdict);
  });
});

test.each([
  ["deny", "mcp__db", "mcp__db__query", "deny"],
  ["deny", "mcp__db", "mcp__dbx__query", "ask"],
  ["deny", "mcp__*", "mcp__db__query", "deny"],
  ["allow", "mcp__db__get_*", "mcp__db__get_row", "allow"],
  ["allow", "mcp__db__query", "mcp__db__query_all", "ask"],
  ["allow", "mcp__*", "mcp__db__query", "ask"],
  ["allow", "Edit", "Write a.txt", "ask"],
  ["deny", "Bash(*)", "Bash ls", "deny"],
  ["deny", "Read(top/**)", "Grep top", "deny"],
  ["deny", "Read(top/**)", "NotebookEdit top/a.ipynb", "ask"],
  ["deny", "PowerShell(Remove-Item *)", "PowerShell ls; remove-item x", "deny"],
  ["deny", "PowerShell(Remove-Item *)", "PowerShell ls; del x", "deny"],
  ["allow", "PowerShell(Get-ChildItem *)", "PowerShell gci src;", "allow"],
])("%s %s on %s: %s", (behavior, rule, call, verdict) => {
  expect(verdictOf([parseRule(rule, behavior, "/home/dev/shop")], callOf(call))).toBe(verdict);
});

test.each([
  ["deny", "Agent(model:opus)", "Agent", { model: "opus" }, true],
  ["ask", "Agent(model : op*)", "Task", { model: "opus" }, true],
  ["deny", "Agent(model:opus)", "Agent", { model: "claude-opus-5" }, false],
  ["deny", "Agent(model:*)", "Agent", { subagent_type: "Explore", prompt: "Find it" }, false],
  ["deny", "Agent(model:*)", "Agent", { subagent_type: "Explore" }, "untestable"],
  ["allow", "Agent(model:opus)", "Agent", { model: "opus" }, false],
  ["deny", "Agent(acme:reviewer)", "Agent", { subagent_type: "acme:reviewer" }, true],
  ["deny", "Skill(skill:ship)", "Skill", { skill: "ship" }, true],
  ["deny", "Skill(skill:lint)", "Skill", { skill: "ship" }, false],
  ["deny", "Skill(args:*)", "Skill", { skill: "ship", args: "to production" }, true],
  ["deny", "Skill(args:prod)", "Skill", { skill: "ship", args: "staging" }, false],
  ["deny", "Skill(args:*)", "Skill", { skill: "ship" }, "untestable"],
  ["deny", "Bash(run_in_background:true)", "Bash", { command: "make" }, false],
  ["deny", "Bash(run_in_background:true)", "Bash", { command: "make", run_in_background: true }, true],
  ["deny", "Bash(dangerouslyDisableSandbox:true)", "Bash", { command: "make", dangerouslyDisableSandbox: true }, true],
  ["deny", "Bash(command:make)", "Bash", { command: "make" }, false],
  ["deny", "Bash(description:*)", "Bash", { command: "make", description: "Build it" }, true],
  ["deny", "Bash(description:Build*)", "Bash", { command: "make", description: "Build it" }, "untestable"],
  ["deny", "Grep(constructor:*)", "Grep", { pattern: "x" }, false],
  ["deny", "mcp__db__query(table:users)", "mcp__db__query", { table: "users" }, false],
])("%s %s matches %s with %j: %s", (behavior, text, tool, input, matches) => {
  const [rule, { target }] = [parseRule(text, behavior, "/"), describeInput(input)];
  const call = analyse({ tool, target, cwd: "/shop", homeDir: "/home/dev" });
  expect(canTest(rule, tool, target) ? touches(rule, call) : "untestable").toBe(matches);
});

test.each([
  ["Skill(args:*)", "Skill", { skill: "ship", args: "prod" }, false],
  ["Skill(skill:ship)", "Skill", { skill: "ship", args: "prod" }, true],
  ["Skill(ship)", "Skill", { skill: "ship", args: "prod" }, true],
  ["Agent(model:opus)", "Task", { subagent_type: "Explore", prompt: "Find it", model: "opus" }, false],
  ["Bash(run_in_background:true)", "Bash", { command: "make", run_in_background: true }, false],
  ["Bash", "Bash", { command: "make" }, true],
])("at the metadata level, %s can be tested on %s with %j: %s", (text, tool, input, isTestable) => {
  const { payload } = toMetadata({ payload: { tool_input: input } });
  expect(canTest(parseRule(text, "deny", "/"), tool, describeInput(payload.tool_input)?.target)).toBe(isTestable);
});

const inFolder = (text, folder, homeDir = "/home/dev") =>
  analyse({ ...callOf(text), ...foldersOf({ cwd: `${PROJECT}/${folder}`, projectDir: PROJECT, homeDir }) });

test.each([
  ["deny", "Read(./.env)", "Read ../../.env", "packages/web", "deny"],
  ["deny", "Read(./secrets/**)", "Bash cat ../../secrets/db.txt", "packages/web", "deny"],
  ["deny", "Read(secrets/*)", "Read secrets/list.txt", "src", "deny"],
  ["allow", "Edit(./**)", "Write ../new.js", "src", "ask"],
  ["allow", "Edit(/src/**)", "Write new.js", "src", "allow"],
  ["deny", "Read(.env*)", "Bash find . -name .env", ".", "allow"],
  ["deny", "Read(.env*)", "Bash grep -A 2 .env README.md", ".", "allow"],
  ["deny", "Read(.env*)", "Bash grep -f .env README.md", ".", "deny"],
  ["deny", "Read(.env*)", "Bash sed -i s/a/b/ .env", ".", "deny"],
  ["deny", "Read(.env*)", "Bash echo $(cat .env)", ".", "unknown"],
  ["deny", "Read(*.cfg)", "Bash cat config/*.cfg", ".", "unknown"],
  ["deny", "Edit(dist/**)", "Bash cp dist/a.js b.js", ".", "unknown"],
  ["deny", "Edit(dist/**)", "Bash mv dist/a.js b.js", ".", "deny"],
  ["ask", "Read(.env*)", "Bash cat .env", ".", "allow"],
  ["allow", "Bash(awk *)", "Bash awk 1 ../memo.md", ".", "ask"],
  ["allow", "Bash(git add *)", "Bash cd src && git add a", ".", "unknown"],
  ["allow", "Bash(git add *)", `Bash cd ${PROJECT}/src && git add a`, "src", "allow"],
  ["allow", "Bash(npm test)", "Bash npm test && git branch", ".", "unknown"],
  ["allow", "Bash(npm test)", "Bash npm test && sort -ro a a", ".", "ask"],
  ["allow", "Edit(/**)", "Write .claude/settings.json", ".", "unknown"],
  ["allow", "Edit(/**)", "Write a.js", ".claude/worktrees/one", "allow"],
])("%s %s on %s in %s: %s", (behavior, rule, call, folder, verdict) => {
  expect(verdictOf([parseRule(rule, behavior, PROJECT)], inFolder(call, folder))).toBe(verdict);
});

test.each([
  [{ project: { deny: ["Read(*.cfg)", "Read(!a.cfg)"] } }, "Read a.cfg", "allow"],
  [{ project: { deny: ["Read(*.cfg)", "Read(!a.cfg)"] } }, "Bash cat a.cfg b.cfg", "deny"],
  [{ project: { deny: ["Read(config/**)", "Read(!a.cfg)"] } }, "Read config/a.cfg", "deny"],
  [{ project: { deny: ["Read(*.cfg)", "Read(!config/**)"] } }, "Read config/a.cfg", "deny"],
  [{ project: { deny: ["Read(*.cfg)"] }, local: { deny: ["Read(!a.cfg)"] } }, "Read a.cfg", "deny"],
])("an exception lifts only its own files, in its own source: %j on %s", (layers, call, verdict) => {
  expect(verdictOf(rulesInForce(snapshotOf(layers)), callOf(call))).toBe(verdict);
});

test.each([
  ["Read /srv/me/keys/id", "/srv/me", "deny"],
  ["Read /home/dev/keys/id", "/srv/me", "ask"],
  ["Read /srv/me/keys/id", null, "unknown"],
  ["Bash cat ~/keys/id", null, "deny"],
  ["Read README.md", null, "allow"],
])("a rule from ~ on %s, where the home is %s: %s", (call, homeDir, verdict) => {
  expect(verdictOf([parseRule("Read(~/keys/**)", "deny", PROJECT)], inFolder(call, ".", homeDir))).toBe(verdict);
});

test.each([
  ["Bash(a, b)", ["Bash(a, b)"]],
  ['"Bash(git add *)",\n"Bash(pytest -k \\"a\\")",', ["Bash(git add *)", 'Bash(pytest -k "a")']],
  ['[ "Read" ]', ["Read"]],
])("%j is the rules %j", (text, rules) => {
  expect(splitRules(text)).toEqual(rules);
});

test("an allow rule copied from a masked call is not said to spare it", () => {
  const rules = [parseRule("Bash(deploy --token [REDACTED])", "allow", PROJECT)];
  expect(effectOf(rules, "allow", callOf("Bash deploy --token [REDACTED]"), { wasAsked: true })).toBe("unknown");
});

test("Windows paths are matched in POSIX form", () => {
  const call = {
    tool: "Read",
    target: { path: "C:\\shop\\.env" },
    cwd: "C:\\shop",
    projectDir: "C:\\shop",
    homeDir: "C:\\Users\\dev",
  };
  expect(verdictOf([parseRule("Read(//c/**/.env)", "deny", "C:\\shop")], analyse(call))).toBe("deny");
});

test("a managed policy can switch the other layers' rules off", () => {
  const snapshot = snapshotOf({ user: { deny: ["Bash"] }, managed: { allowManagedPermissionRulesOnly: true } });
  expect(rulesInForce(snapshot)).toEqual([]);
});

test("wildcards agree with a regular expression", () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
  const agrees = (pattern, subject) =>
    matchesWildcard(pattern, subject) === new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(subject);
  fc.assert(fc.property(text("a", "b", "*"), text("a", "b"), agrees), { seed: 1, numRuns: 2000 });
});

test("no rule or command makes it throw", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab /.*[]()\\$`'\"<>|&;!~{}\n#-") });
  const tool = fc.constantFrom("Bash", "Read", "Edit", "WebFetch");
  const decides = (ruleTool, specifier, callTool, input) => {
    const rule = parseRule(`${ruleTool}(${specifier})`, "deny", "/");
    expect(verdictOf([rule], callOf(`${callTool} ${input}`))).toMatch(/deny|ask|allow|unknown/);
  };
  fc.assert(fc.property(tool, text, tool, text, decides), { seed: 1, numRuns: 3000 });
  expect(verdictOf([], callOf(`Bash ${"$(".repeat(50_000)}`))).toBe("unknown");
});
