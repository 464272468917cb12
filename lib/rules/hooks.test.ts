import { expect, test } from "vitest";
import { hookRunsOn } from "./hook-matcher";
import { registeredHooks } from "./in-force";
import { exitCodeMistake, hookMistakes, ruleMistake } from "./mistakes";
import { callOf, PROJECT, snapshotOf } from "./testing/calls";

const hook = (fields) => ({ event: "PreToolUse", type: "command", command: "guard", ...fields });

test.each([
  [{}, "Bash ls", true],
  [{ matcher: "bash" }, "Bash ls", false],
  [{ matcher: "Bash(" }, "Bash ls", false],
  [{ matcher: "Edit" }, "NotebookEdit a", false],
  [{ matcher: "Write, Read" }, "Read a", true],
  [{ matcher: "ea." }, "Read a", true],
  [{ matcher: "^(?!Read$)" }, "Read a", false],
  [{ matcher: "Task" }, "Agent Explore", true],
  [{ matcher: "(a*)*b" }, "a".repeat(64), true],
  [{ if: "Bash(zap *)" }, "Bash true && env zap x", true],
  [{ if: "Bash(zap *)" }, "Bash echo $(date)", false],
  [{ if: "Bash(zap now *)" }, "Bash echo $(date)", true],
  [{ if: "Bash(zap *)" }, "Bash echo 'unclosed", true],
  [{ if: "Edit(*.md)" }, "Write n.md", false],
  [{ if: "Write(*.md)" }, "Write n.md", true],
  [{ if: "Edit(src/**)" }, "Edit vendor/src/a.js", false],
])("a hook with %j runs on %s: %s", (fields, text, runs) => {
  const call = callOf(text);
  expect(hookRunsOn(hook(fields), { event: "PreToolUse", subject: call.tool, call }, PROJECT)).toBe(runs);
});

test.each([
  ["Bash(timeout:500)", { timeout: "500" }, true],
  ["Bash(timeout:500)", {}, false],
  ["Bash(description:Build*)", { description: null }, true],
])("a hook with the condition %s may run on a call with %j: %s", (condition, params, runs) => {
  const call = { ...callOf("Bash make"), target: { command: "make", params } };
  expect(hookRunsOn(hook({ if: condition }), { event: "PreToolUse", subject: "Bash", call }, PROJECT)).toBe(runs);
});

test.each([
  [{ user: { disableAllHooks: true } }, [false, true]],
  [{ user: { disableAllHooks: true }, local: { disableAllHooks: false } }, [false, false]],
  [{ managed: { disableAllHooks: true, hooks: [hook()] } }, [true, true]],
  [{ managed: { allowManagedHooksOnly: true, hooks: [hook()] } }, [false, true]],
])("with %j, the managed and the project's hook are disabled: %j", (layers, disabled) => {
  const snapshot = snapshotOf({ managed: { hooks: [hook()] }, project: { hooks: [hook()] }, ...layers });
  expect(registeredHooks(snapshot).map((placed) => placed.disabled)).toEqual(disabled);
});

test.each([
  [{ managed: { allowManagedHooksOnly: true } }, false],
  [{ user: { disableAllHooks: true } }, false],
  [{ managed: { disableAllHooks: true } }, true],
])("with %j, the hook of a plugin that managed settings enable is disabled: %s", (layers, disabled) => {
  const snapshot = snapshotOf({ plugin: { forced: true, hooks: [hook()] }, ...layers });
  expect(registeredHooks(snapshot)).toMatchObject([{ disabled }]);
});

test.each([
  [{ matcher: "Edit|Write" }, []],
  [{ matcher: "mcp__db__.*" }, []],
  [{ matcher: "Web(Fetch|Search)" }, []],
  [{ matcher: "SomeNewTool" }, []],
  [{ event: "Stop", matcher: "(" }, []],
  [{ event: "preToolUse" }, ["unknown_event"]],
  [{ matcher: "*.ts" }, ["invalid_matcher"]],
  [{ matcher: "bash" }, ["never_matches"]],
  [{ matcher: "Edit Write" }, ["never_matches"]],
  [{ matcher: "Bash(git push:*)" }, ["never_matches"]],
  [{ matcher: "mcp__db" }, ["never_matches"]],
  [{ event: "PreCompact", matcher: "Bash" }, ["never_matches"]],
  [{ event: "Stop", if: "Bash(ls)" }, ["never_matches"]],
  [{ scriptMissing: true }, ["missing_script"]],
])("mistakes in %j: %j", (fields, codes) => {
  expect(hookMistakes(hook(fields)).map((mistake) => mistake.code)).toEqual(codes);
});

test.each([
  ["PreToolUse", 1, "Error: no deploys on Friday", true],
  ["PreToolUse", 1, "TypeError: rules is not iterable", false],
  ["PreToolUse", 127, "", false],
  ["PostToolUse", 1, "Lint failed", false],
])("%s with exit %i and %j meant to block: %s", (event, code, stderr, meant) => {
  expect(exitCodeMistake(event, code, stderr) !== null).toBe(meant);
});

test.each([
  ["Bash(npm test:*)", null],
  ["Agent(model:opus)", null],
  ["Bash(rm", "Tool(specifier)"],
  ["bash(rm *)", "Write Bash"],
  ["Write(dist/**)", "Edit(dist/**)"],
  ["Bash(command:rm *)", "ignores"],
  ["mcp__db__query(table:users)", "skips"],
  ["Bash(git:* push)", "only at the end"],
  ["WebFetch(example.com)", "domain:"],
  ["Read(/etc/passwd)", "Read(//etc/passwd)"],
])("the rule %s is mistaken: %s", (rule, hint) => {
  expect(ruleMistake(rule, "deny")).toEqual(hint && expect.stringContaining(hint));
});
