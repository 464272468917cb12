import { describe, expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { caseRecords } from "@/lib/server/projection/testing/cases";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveRecords } from "../testing/derive-records";

const s = sessionRecords("guards");
const LEVELS = [
  ["in full", (line) => line],
  ["at the metadata level", toMetadata],
];

describe.each(LEVELS)("a refusal by one of Claude Code's guards, %s,", (_title, level) => {
  function outcome(records) {
    const { session, spans } = deriveRecords(records.map(level));
    return [session.blocks, session.failedToolCalls, spans.find(({ kind }) => kind === "tool").blockedBy];
  }
  const BLOCKED = [1, 0, "builtin"];
  const worktree =
    "This agent is isolated in the worktree /w, but this command runs git outside it. Refusing to run it.";
  const call = (tool_name) => ({ tool_name, tool_use_id: "t" });
  const batch = (tool, tool_response) => s.hook(3, "PostToolBatch", { tool_calls: [{ ...call(tool), tool_response }] });
  const failure = (tool, error) => [s.hook(2, "PostToolUseFailure", { ...call(tool), error }), batch(tool, error)];

  test("is a block although the call was permitted", () => {
    expect(outcome(caseRecords("worktree-refusal"))).toEqual(BLOCKED);
    expect(outcome(failure("Bash", worktree))).toEqual(BLOCKED);
    expect(outcome(failure("Bash", worktree).slice(0, 1))).toEqual(BLOCKED);
  });

  test.each([
    "This session is isolated in the worktree /w. Edit the worktree copy of this file instead of the shared-checkout path.",
    "This background session hasn't isolated its changes yet. Call EnterWorktree first",
    "This write was blocked because the path is network-shaped",
    "Refusing to write /w/a: it is a symbolic link. Write to the link's target path",
    "Blocked: sleep 40 followed by: ls. To wait for a condition, use Monitor",
    "Subagents should return findings as text, not write report files.",
  ])("is a block before the call: %s", (message) => {
    const error = `<tool_use_error>${message}</tool_use_error>`;
    expect(outcome([batch("Write", error)])).toEqual(BLOCKED);
    const used = s.answer(1, "m", {}, { content: [{ type: "tool_use", id: "t", name: "Write", input: {} }] });
    const result = { type: "tool_result", tool_use_id: "t", content: error, is_error: true };
    expect(outcome([used, s.row(2, { type: "user", message: { content: [result] } })])).toEqual(BLOCKED);
  });

  test("is not what a command or an MCP server prints", () => {
    expect(outcome(failure("Bash", `Exit code 1\n${worktree}`))).toEqual([0, 1, undefined]);
    expect(outcome(failure("mcp__git__run", worktree))).toEqual([0, 1, undefined]);
    expect(outcome([s.hook(2, "PostToolUse", call("Bash")), batch("Bash", worktree)])).toEqual([0, 0, undefined]);
  });
});
