import { expect, test } from "vitest";
import { createPriceBook } from "@/lib/pricing";
import { factsOf } from "@/lib/sources";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveSegment } from ".";
import { START, settingsRecord } from "./blocks/testing/turn";
import { inOrder } from "./facts";
import { initialState } from "./segment-state";

// What Claude Code documents, or was seen to do, and no recording holds.

const prices = createPriceBook();
const factsIn = (records) => inOrder(records.flatMap(factsOf));
const derive = (records, copies = []) =>
  deriveSegment(factsIn(records), initialState(factsIn(copies), { copiedIds: [] }, prices), prices, true);

let serial = 0;
const record = (source) => (payload) => ({
  id: `r${++serial}`,
  at: new Date(START + serial * 100).toISOString(),
  source,
  payload,
});
const [row, log, collected] = ["transcript", "otlp", "collector"].map(record);
const hook = (hook_event_name, fields) => record("hook")({ hook_event_name, ...fields });
const registered = (event, more) =>
  settingsRecord("s", { project: { hooks: [{ event, type: "command", command: "mine", ...more }] } });
const bash = { tool_name: "Bash", tool_use_id: "t", tool_input: { command: "make" } };

const printed = (hookEventName, fields) => JSON.stringify({ hookSpecificOutput: { hookEventName, ...fields } });
const DENY = printed("PreToolUse", { permissionDecision: "deny", permissionDecisionReason: "JSON" });

test.each([
  ["PreToolUse", 1, DENY, "blocked", "JSON"],
  ["PreToolUse", 2, DENY, "blocked", "JSON"],
  ["PreToolUse", 2, '{"systemMessage": "Hello"}', "blocked", "stderr"],
  ["PreToolUse", 1, "[1]", "crashed", "stderr"],
  ["PreToolUse", 1, "{}", "ok", undefined],
  ["PermissionRequest", 2, "", "crashed", "stderr"],
  ["SessionStart", 2, "", "crashed", "stderr"],
  ["Elicitation", 0, printed("Elicitation", { action: "decline" }), "blocked", undefined],
])(
  "a wrapped %s hook that exits %i after printing %j has %s",
  (hook_event_name, exit_code, stdout, outcome, reason) => {
    const [run] = factsOf(collected({ type: "hook-run", hook_event_name, exit_code, stdout, stderr: "stderr" }));
    expect([run.outcome, run.text.body]).toEqual([outcome, reason]);
  },
);

test.each([
  ["Blocked by classifier", false],
  ["Classifier unavailable", true],
  ["Auto mode could not evaluate this action and is blocking it for safety — run with --debug for details", true],
  ["opus is temporarily unavailable (overloaded), so auto mode cannot determine the safety of Bash right now.", true],
])("the reason %j is an outage, at either capture level: %s", (reason, outage) => {
  const denied = hook("PermissionDenied", { ...bash, reason });
  for (const line of [denied, toMetadata(denied)]) {
    expect(derive([line]).rows.blocks).toMatchObject([{ by: "classifier", outage }]);
  }
});

test("a hook is due only for the notifications that its matcher names", () => {
  const notes = ["permission_prompt", "idle_prompt"].map((type) => hook("Notification", { notification_type: type }));
  const { hookRuns } = derive([registered("Notification", { matcher: "idle_prompt" }), ...notes]).rows;
  expect(hookRuns).toMatchObject([{ outcome: "due", runs: 1 }]);
});

test.each([
  [{ matcher: "Bash" }, "hook"],
  [{ matcher: "Edit" }, "user"],
  [{ async: true }, "user"],
])("an old client's denial in a subagent, with the PermissionRequest hook %j, is by: %s", (more, by) => {
  const content = [{ type: "tool_result", tool_use_id: "t", is_error: true, content: "Not today" }];
  const { blocks } = derive([
    registered("PermissionRequest", more),
    ...["PreToolUse", "PermissionRequest"].map((event) => hook(event, { ...bash, agent_id: "a" })),
    row({ type: "user", isSidechain: true, agentId: "a", toolDenialKind: "permission-rule", message: { content } }),
  ]).rows;
  expect(blocks).toMatchObject([{ by, inferred: true }]);
});

test.each([
  [undefined, "cancelled", false],
  [true, "timed_out", true],
])(
  "a guard that was cut short with timedOut %s is %s, whatever telemetry calls it",
  (timedOut, outcome, failedOpen) => {
    const [hookEvent, hookName] = ["PreToolUse", "PreToolUse:Bash"];
    const { hookRuns } = derive([
      hook("PreToolUse", bash),
      log({ "event.name": "hook_execution_complete", hook_event: hookEvent, hook_name: hookName, num_cancelled: 1 }),
      row({
        type: "attachment",
        attachment: { type: "hook_cancelled", hookEvent, hookName, toolUseID: "t", timedOut },
      }),
    ]).rows;
    expect(hookRuns.filter((run) => run.outcome !== "batch")).toMatchObject([{ outcome, failedOpen }]);
  },
);

const decision = (more) => log({ "event.name": "tool_decision", tool_use_id: "t", decision: "accept", ...more });

test("an MCP tool keeps its name when telemetry speaks first", () => {
  const records = [decision({ tool_name: "mcp_tool" }), hook("PreToolUse", { ...bash, tool_name: "mcp__db__query" })];
  expect(derive(records).spans).toMatchObject([{ name: "mcp__db__query" }]);
});

test("a call that an earlier answer covers is no permission prompt", () => {
  const approved = () => decision({ tool_name: "Bash", source: "user_permanent" });
  expect(derive([hook("PreToolUse", bash), approved()]).rows.approvals).toEqual([]);
  expect(derive([approved()]).rows.approvals).toHaveLength(1);
});

test("telemetry gives a lone SessionEnd no length, and a session that began keeps its own", () => {
  const lengthOf = (...first) => {
    const records = [...first, log({ "event.name": "plugin_loaded" }), hook("SessionEnd")];
    const { summary } = derive([...records, log({ "event.name": "hook_execution_complete" })]).endState;
    return summary.lastAt - summary.startedAt;
  };
  expect([lengthOf(), lengthOf(hook("SessionStart"))]).toEqual([0, 300]);
});

const answer = (model, usage = { input_tokens: 1000 }) =>
  row({ type: "assistant", requestId: "q", message: { id: `m${serial}`, model, usage } });

test("a regional endpoint's premium applies though only telemetry and the totals name it", () => {
  const model = "eu.anthropic.claude-sonnet-4-5-20250929-v1:0";
  const { requests } = derive([
    answer("claude-sonnet-4-5-20250929"),
    log({ "event.name": "api_request", request_id: "q", model, input_tokens: 1000 }),
    row({ type: "cost-state", modelUsage: { [model]: { inputTokens: 3000 } } }),
  ]).rows;
  expect(requests.map(({ costNanos }) => costNanos)).toEqual([3_300_000, 6_600_000]);
});

test.each([
  ["Set model to `Opus 5`", "claude-opus-5", [], "model_switch"],
  ["Set model to `Opus 5`", "claude-sonnet-5", [], "resume"],
  ["Kept model as `Sonnet 5`", "claude-opus-5", ["flag"], "model_switch"],
])("after its parent's %j, a fork on %s has the switches %j", (said, model, sources, cause) => {
  const usage = { cache_creation_input_tokens: 5000 };
  const copies = [
    answer("claude-sonnet-5", usage),
    row({ type: "system", subtype: "local_command", content: `<local-command-stdout>${said}</local-command-stdout>` }),
  ];
  const own = [
    hook("SessionStart", { source: "fork" }),
    hook("UserPromptSubmit", { prompt: "Go" }),
    answer(model, usage),
  ];
  for (const inherited of [copies, copies.map(toMetadata)]) {
    const { switches, requests } = derive(own, inherited).rows;
    expect([switches.map(({ source }) => source), requests[0].cause]).toEqual([["fork", ...sources], cause]);
  }
});
