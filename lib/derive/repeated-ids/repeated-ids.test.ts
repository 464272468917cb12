import { describe, expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { allRecordings } from "@/lib/server/projection/testing/recordings";
import { deriveRecords } from "../testing/derive-records";

const SOURCES = [
  ["hooks"],
  ["transcripts"],
  ["otlp"],
  ["hooks", "transcripts"],
  ["hooks", "otlp"],
  ["transcripts", "otlp"],
  ["hooks", "transcripts", "otlp"],
];
const GATEWAYS = {
  "repeats message and call ids": /\b(msg|toolu)_01\w{22}/g,
  "repeats request ids too": /\b(msg|toolu|req)_01\w{22}/g,
};

function figuresOf(records) {
  const { spans, rows, session } = deriveRecords(records);
  const { prompts, toolCalls, failedToolCalls, subagents, switches } = session;
  expect(new Set(spans.map(({ id }) => id)).size).toBe(spans.length);
  return {
    counts: { prompts, toolCalls, failedToolCalls, subagents, switches },
    requests: rows.requests.map(({ thread, costNanos, cause }) => `${thread} ${costNanos} ${cause}`),
    calls: spans
      .flatMap(({ kind, name, status, blockedBy }) => (kind === "tool" ? `${name} ${status} ${blockedBy}` : []))
      .sort(),
  };
}

describe.each(Object.entries(GATEWAYS))("a gateway that %s changes no figure", (_name, ids) => {
  const recordings = allRecordings().filter(({ truth }) => truth.sessions.length === 1);
  test.each(recordings)("of $name", (recording) => {
    for (const sources of SOURCES) {
      const records = sources.flatMap((source) => recording[source]);
      const repeated = JSON.parse(JSON.stringify(records).replace(ids, "$1_0"));
      expect.soft(figuresOf(repeated), sources.join()).toEqual(figuresOf(records));
    }
  });
});

const s = sessionRecords("gateway");
const call = (id = "call_0") => [{ type: "tool_use", id, name: "Bash", input: { command: "ls" } }];
const result = (seconds, id = "call_0", fields = {}) =>
  s.row(seconds, {
    type: "user",
    message: { content: [{ type: "tool_result", tool_use_id: id, content: "" }] },
    ...fields,
  });
const row = (seconds, input_tokens, stop_reason, content = [], fields = {}) =>
  s.row(seconds, {
    type: "assistant",
    message: {
      id: "relay",
      model: "claude-opus-5",
      content,
      stop_reason,
      usage: { input_tokens, output_tokens: input_tokens && 9 },
    },
    ...fields,
  });
const agent = (agentId) => ({ isSidechain: true, agentId });

test.each([
  [
    "a result between the rows of one response",
    [row(1, 100, "tool_use", call("a")), result(2, "a"), row(3, 100, "tool_use", call("b"))],
    [100],
  ],
  ["an estimate before the final count", [row(1, 90, null), row(2, 100, "end_turn")], [100]],
  [
    "two responses that each open with zeros",
    [row(1, 0, null), row(2, 100, "tool_use", call()), result(3), row(4, 0, null), row(5, 110, "end_turn")],
    [100, 110],
  ],
  [
    "responses with the same counts",
    [row(1, 100, "tool_use", call()), result(2), row(3, 100, "end_turn"), s.prompt(4, "More"), row(5, 100, "end_turn")],
    [100, 100, 100],
  ],
  ["responses with no final row", [row(1, 100, null, call()), result(2), row(3, 110, null)], [100, 110]],
  [
    "two subagents at once",
    [row(1, 100, null, [], agent("a")), row(2, 100, null, [], agent("b")), row(3, 100, "end_turn", [], agent("a"))],
    [100, 100],
  ],
  [
    "an agent's copy of the main thread's row",
    [row(1, 100, "end_turn", [], { uuid: "a" }), row(1, 100, "end_turn", [], { uuid: "b", ...agent("aside") })],
    [100],
  ],
])("one message id on %s", (_name, records, inputs) => {
  expect(deriveRecords(records).rows.requests.map(({ input }) => input)).toEqual(inputs);
});

const hook = (seconds, name, fields = {}) =>
  s.hook(seconds, name, { tool_name: "Bash", tool_use_id: "call_0", ...fields });
const [pre, post, failure] = ["PreToolUse", "PostToolUse", "PostToolUseFailure"].map(
  (name) =>
    (seconds, fields = {}) =>
      hook(seconds, name, fields),
);

test.each([
  ["events that came twice", [pre(1), pre(1.01), post(2), post(2.01)], ["ok"]],
  [
    "parallel calls whose results come in two orders",
    [
      row(1, 100, "tool_use", call()),
      row(1.01, 100, "tool_use", call()),
      pre(1.1),
      pre(1.2),
      failure(2),
      post(2.1),
      result(2.2),
      s.row(2.3, {
        type: "user",
        message: { content: [{ type: "tool_result", tool_use_id: "call_0", is_error: true }] },
      }),
    ],
    ["failed", "ok"],
  ],
  ["a deferred call", [pre(1), pre(600), post(601)], ["ok"]],
  [
    "a call that never ran, then two that did",
    [pre(1), pre(5), post(6), pre(9), failure(10)],
    ["unknown", "ok", "failed"],
  ],
  [
    "subagents that end out of order",
    [pre(1, { agent_id: "a" }), pre(2, { agent_id: "b" }), failure(3, { agent_id: "b" }), post(4, { agent_id: "a" })],
    ["ok", "failed"],
  ],
  [
    "hooks that trail the next response",
    [
      row(1, 100, "tool_use", call()),
      result(1.1),
      pre(1.15),
      row(1.2, 110, "tool_use", call()),
      post(1.25),
      pre(1.3),
      post(1.4),
      result(1.4),
    ],
    ["ok", "ok"],
  ],
])("one call id on %s", (_name, records, statuses) => {
  const { spans } = deriveRecords([...records, s.hook(700, "SessionEnd")]);
  expect(spans.filter(({ kind }) => kind === "tool").map(({ status }) => status)).toEqual(statuses);
});
