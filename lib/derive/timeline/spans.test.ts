import { expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { deriveRecords } from "../testing/derive-records";

const s = sessionRecords("spans");
const bash = { tool_name: "Bash", tool_use_id: "t", tool_input: { command: "make" } };
const started = [s.hook(0, "UserPromptSubmit", { prompt: "Go" }), s.hook(1, "PreToolUse", bash)];
const asked = s.hook(2, "PermissionRequest", { ...bash, tool_use_id: undefined });
const returned = (fields) => s.hook(9, "PostToolUse", { ...bash, ...fields });
const failed = (fields) => s.hook(9, "PostToolUseFailure", { ...bash, error: "Exit code 1", ...fields });

test.each([
  ["nothing yet", [], { status: "open", durationMs: null }],
  ["the next prompt", [s.hook(9, "UserPromptSubmit", { prompt: "Other" })], { status: "unknown" }],
  ["the session's end", [s.hook(9, "SessionEnd")], { status: "unknown" }],
  ["its result", [returned({ duration_ms: 3000 })], { status: "ok", durationMs: 8000, runMs: 3000 }],
  ["a question and its result", [asked, returned({ duration_ms: 3000 })], { status: "ok", waitMs: 4000, runMs: 3000 }],
  ["an error", [failed()], { status: "failed", text: "Exit code 1" }],
  ["an interrupt", [failed({ is_interrupt: true })], { status: "interrupted" }],
])("a call that is followed by %s", (_name, later, want) => {
  expect(deriveRecords([...started, ...later]).spans.find(({ id }) => id === "t")).toMatchObject(want);
});

test.each([
  ["blocked", "with a call that the user rejected", { toolDenialByPerson: true }, 0],
  ["interrupted", "after a call that failed", {}, 1],
])("a call that never ran is %s when it was dropped %s", (status, _title, fields, failures) => {
  const call = (id) => ({ type: "tool_use", id, name: "Bash", input: { command: "ls" } });
  const result = (tool_use_id, more) =>
    s.row(2, { type: "user", message: { content: [{ type: "tool_result", tool_use_id, is_error: true }] }, ...more });
  const { spans, session } = deriveRecords([
    s.prompt(0, "Go"),
    s.answer(1, "m", { input_tokens: 1 }, { content: [call("first"), call("second")] }),
    result("first", fields),
    result("second", { toolDenialKind: "cancelled", toolCallEnded: "stopped_before_run" }),
  ]);
  expect([spans.find(({ id }) => id === "second").status, session.failedToolCalls]).toEqual([status, failures]);
});

const [pre, post] = ["PreCompact", "PostCompact"].map(
  (name) => (seconds) => s.hook(seconds, name, { trigger: "auto" }),
);
const restart = (seconds) => s.hook(seconds, "SessionStart", { source: "compact" });
const boundary = (seconds) => s.row(seconds, { type: "system", subtype: "compact_boundary" });

test.each([
  ["one that still runs", [pre(1)], [null], 0],
  ["one that every source reports", [pre(1), post(21), restart(21.1), boundary(21.2)], [20_000], 1],
  ["one of a client with no PostCompact", [pre(1), restart(21)], [20_000], 1],
  ["two in a row", [pre(1), post(21), pre(30), post(40)], [20_000, 10_000], 2],
])("compactions: %s", (_name, records, durations, count) => {
  const { spans, session } = deriveRecords(records);
  expect(spans.filter(({ kind }) => kind === "compaction").map((span) => span.durationMs)).toEqual(durations);
  expect(session.compactions).toBe(count);
});

test("an unknown event gets a row of its own", () => {
  expect(deriveRecords([s.hook(0, "constructor", { message: "New in this release" })]).spans).toMatchObject([
    { kind: "event", name: "constructor", summary: "New in this release" },
  ]);
});
