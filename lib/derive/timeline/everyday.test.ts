import { expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveRecords } from "../testing/derive-records";

// What generated scenarios showed the real client to write, cut down to the rows that matter.

const { hook, log, row, prompt, answer } = sessionRecords("session");
const usage = { input_tokens: 3, output_tokens: 5 };

const spansOf = (records, wanted: string) => deriveRecords(records).spans.filter(({ kind }) => kind === wanted);

const asks = (seconds: number, id: string, name = "Bash") =>
  answer(seconds, `msg-${id}`, usage, { content: [{ type: "tool_use", id, name, input: {} }] });
const result = (seconds: number, id: string, fields = {}) =>
  row(seconds, { type: "user", message: { content: [{ type: "tool_result", tool_use_id: id }] }, ...fields });
const stop = (seconds: number) => row(seconds, { type: "system", subtype: "turn_duration" });

test.each([
  ["in full", (line) => line],
  ["at the metadata level", toMetadata],
])("a resume's note on abandoned work opens no turn, and is not the work's end, %s", (_level, keep) => {
  const note = "<task-notification>\n<task-id>b1</task-id>\n<status>stopped</status>\n</task-notification>";
  const records = [
    prompt(0, "Serve", { promptId: "p1" }),
    asks(1, "serve"),
    result(2, "serve", { toolUseResult: { backgroundTaskId: "b1" } }),
    stop(3),
    prompt(9000, note, { promptId: "p2", queueTranscriptOnly: true }),
    log(9000, "user_prompt", { "prompt.id": "p2" }),
    prompt(9000.1, "Go on", { promptId: "p3" }),
    answer(9001, "msg-2", usage),
    stop(9002),
  ].map(keep);
  expect(spansOf(records, "prompt").map(({ id }) => id)).toEqual(["p1", "p3"]);
  expect(spansOf(records, "tool")).toMatchObject([{ durationMs: null }]);
});

test("a typed skill that got no answer is not finished", () => {
  const records = [
    prompt(0, "<command-message>ship</command-message>\n<command-name>/ship</command-name>", { promptId: "p1" }),
    prompt(5, "Never mind", { promptId: "p2" }),
    answer(6, "msg-1", usage),
    stop(7),
  ];
  expect(spansOf(records, "prompt").map(({ status }) => status)).toEqual(["unknown", "ok"]);
});

test("an API error in a typed skill's turn is no failure of the skill", () => {
  const { spans, rows } = deriveRecords([
    hook(0, "UserPromptSubmit", { prompt_id: "p1", prompt: "/ship" }),
    hook(0.1, "UserPromptExpansion", { prompt_id: "p1", command_name: "ship" }),
    hook(5, "StopFailure", { prompt_id: "p1", error: "rate_limit" }),
  ]);
  expect(spans[0].status).toBe("failed");
  expect(rows.toolCalls).toMatchObject([{ skill: "ship", status: "ok" }]);
  expect(rows.toolCalls[0].tool).toBeUndefined();
});

test("an SDK host's switch stays apart from the typed skill whose id it has", () => {
  const records = [
    prompt(0, "<command-name>/model</command-name>", { promptId: "p1", noCommandRan: true }),
    log(0.2, "user_prompt", { "prompt.id": "p1", command_name: "custom" }),
    log(0.3, "skill_activated", { "prompt.id": "p1", "skill.name": "custom_skill", invocation_trigger: "user-slash" }),
    prompt(0.4, "<command-message>ship</command-message>\n<command-name>/ship</command-name>", { promptId: "p1" }),
    answer(1, "msg-1", usage),
    stop(2),
  ];
  expect(spansOf(records, "prompt").map(({ summary, detail, status }) => [summary, detail, status])).toEqual([
    ["/model", undefined, "ok"],
    ["/ship", "ship", "ok"],
  ]);
});

test("a background subagent that is interrupted ends there, with no notification", () => {
  const inAgent = { isSidechain: true, agentId: "a1" };
  const records = [
    prompt(0, "Audit", { promptId: "p1" }),
    asks(1, "audit", "Agent"),
    result(1.1, "audit", { toolUseResult: { status: "async_launched", agentId: "a1" } }),
    prompt(1.2, "Audit the callers", { ...inAgent, parentUuid: null }),
    prompt(8, "[Request interrupted by user]", { ...inAgent, parentUuid: "row" }),
  ];
  expect(spansOf(records, "tool")).toMatchObject([{ status: "interrupted", durationMs: 7000 }]);
  expect(spansOf(records, "subagent")).toMatchObject([{ status: "interrupted" }]);
});

test("a held message counts once, although a notification has its turn first", () => {
  const notification = "<task-notification>\n<task-id>b1</task-id>\n</task-notification>";
  const records = [
    hook(0, "UserPromptSubmit", { prompt_id: "p1", prompt: "Fix it" }),
    hook(4, "UserPromptSubmit", { prompt_id: "p1", prompt: "And the docs" }),
    hook(5, "Stop", { prompt_id: "p1" }),
    hook(6, "UserPromptSubmit", { prompt_id: "p2", prompt: notification }),
    hook(8, "Stop", { prompt_id: "p2" }),
    prompt(9, "And the docs", { promptId: "p3" }),
    hook(12, "Stop", { prompt_id: "p3" }),
  ];
  expect(spansOf(records, "prompt").map(({ id }) => id)).toEqual(["p1", "p2", "p3"]);
  expect(spansOf(records, "queued")).toEqual([]);
});
