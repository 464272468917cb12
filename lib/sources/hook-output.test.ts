import { expect, test } from "vitest";
import { uncheckedAnswer } from "./hook-output";

const deny = (fields = {}) =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", ...fields } });

test.each([
  ["PreToolUse", deny(), "blocked"],
  ["PreToolUse", deny().slice(0, -2), "crashed"],
  ["PreToolUse", `Welcome\n${deny()}`, "crashed"],
  ["PreToolUse", `${deny()}\ndone`, "crashed"],
  ["PreToolUse", deny({ hookEventName: undefined }), "crashed"],
  ["PreToolUse", deny({ permissionDecision: "block" }), "crashed"],
  ["PreToolUse", '{"permissionDecision": "deny"}', "crashed"],
  ["PreToolUse", '{"decision": "deny"}', "crashed"],
  ["Stop", "{'decision': 'block', 'reason': 'Run the tests'}", "crashed"],
  ["PreToolUse", '{"seen": 1}\n{"seen": 2}', "ok"],
  ["PreToolUse", `Logged ${JSON.stringify({ tool_input: { content: deny() } })}`, "ok"],
  ["UserPromptSubmit", `A guard prints ${deny()} to deny.`, "ok"],
])("%s printing %j: %s", (event, stdout, outcome) => {
  const answer = uncheckedAnswer(event, stdout);
  expect([answer.outcome, answer.badAnswer]).toEqual([outcome, outcome === "crashed" || undefined]);
});
