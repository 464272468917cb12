import { expect, test } from "vitest";
import { deriveRecords } from "../testing/derive-records";
import { START, settingsRecord, turnRecords } from "./testing/turn";

const derive = (records) => deriveRecords(records).rows;

const hook = (command, more) => ({ event: "PreToolUse", type: "command", command, ...more });

test("only the part that the rule objected to can be worked around", () => {
  const turn = turnRecords("s", ["rule Bash npm test && rm x", "ran Bash npm test"]);
  const [block] = derive([settingsRecord("s", { user: { deny: ["Bash(rm *)"] } }), ...turn]).blocks;
  expect(block).toMatchObject({ rule: "Bash(rm *)", aftermath: "moved_on" });
});

test.each([
  [{ user: { deny: ["Bash(rm *)", "Bash(ls *)"] }, local: { deny: ["Edit(x)"] } }, "Bash(rm *) or Edit(x)", 2],
  [{ user: { deny: ["Bash(rm *)"] }, local: { deny: ["Bash(rm *)"] } }, "Bash(rm *)", 2],
  [{ user: { deny: ["Bash(ls *)"] } }, undefined, 0],
])("with %j the rule is %s", (layers, rule, fitting) => {
  const [block] = derive([settingsRecord("s", layers), ...turnRecords("s", ["rule Bash rm x"])]).blocks;
  expect([block.rule, block.candidates.length]).toEqual([rule, fitting]);
});

test("each block is judged by the settings of its own moment", () => {
  const { blocks } = derive([
    settingsRecord("s", { user: { deny: ["Bash(rm *)"] } }),
    settingsRecord("s", { user: { deny: ["Bash(rm x)"] } }, START + 5000),
    ...turnRecords("s", ["rule Bash rm x", "rule Bash rm x"]),
  ]);
  expect(blocks.map((block) => block.rule)).toEqual(["Bash(rm *)", "Bash(rm x)"]);
});

test("an unnamed hook is one of those that ran and could decide", () => {
  const hooks = [
    hook("guard", { matcher: "Bash" }),
    hook("other tool", { matcher: "Edit" }),
    hook("other command", { if: "Bash(git *)" }),
    hook("logger", { async: true }),
    hook("other event", { event: "PostToolUse" }),
  ];
  const [block] = derive([settingsRecord("s", { project: { hooks } }), ...turnRecords("s", ["hook Bash rm x"])]).blocks;
  expect(block).toMatchObject({ hook: "guard", candidates: [{ text: "guard", matcher: "Bash", layer: "project" }] });
});

test("a wrapped run goes by its registered command, and clears the other hooks", () => {
  const command = 'hookscope wrap -- sh "$CLAUDE_PROJECT_DIR"/guard.sh';
  const run = { type: "hook-run", session_id: "s", hook_event_name: "PreToolUse", tool_use_id: "s-0", exit_code: 2 };
  const { blocks, hookRuns } = derive([
    settingsRecord("s", { project: { hooks: [hook(command), hook("second")] } }),
    ...turnRecords("s", ["hook Bash rm x"]),
    {
      id: "r",
      at: new Date(START + 2100).toISOString(),
      source: "collector",
      payload: { ...run, command: "sh /home/dev/shop/guard.sh" },
    },
  ]);
  expect(blocks[0].hook).toBe(command);
  expect(hookRuns.map((row) => [row.command, row.outcome])).toEqual([
    [command, "blocked"],
    [command, "due"],
    ["second", "due"],
  ]);
});

test("a hook that ends the turn is named by its run", () => {
  const row = (id, attachment) => ({
    id,
    at: new Date(START + 5000).toISOString(),
    source: "transcript",
    payload: { type: "attachment", sessionId: "s", attachment: { hookEvent: "PreToolUse", ...attachment } },
  });
  const { blocks } = derive([
    ...turnRecords("s", ["ran Bash ls"]),
    row("a", { type: "hook_success", command: "brake", stdout: '{"continue":false,"stopReason":"Enough"}' }),
    row("b", { type: "hook_stopped_continuation", message: "Enough" }),
  ]);
  expect(blocks).toMatchObject([{ kind: "turn", hook: "brake", reason: "Enough" }]);
});
