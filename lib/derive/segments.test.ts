import { expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { allRecordings } from "@/lib/server/projection/testing/recordings";
import { factsOf } from "@/lib/sources";
import { inOrder } from "./facts";
import { splitSegments } from "./segments";
import { deriveSessions } from "./testing/derive-records";

const s = sessionRecords("segments");
const prompt = (seconds, prompt_id = `p${seconds}`) => s.hook(seconds, "UserPromptSubmit", { prompt: "Go", prompt_id });
const turn = (seconds) => [prompt(seconds), s.hook(seconds + 5, "Stop", { prompt_id: `p${seconds}` })];
const call = (seconds, name) => s.hook(seconds, name, { tool_name: "Bash", tool_use_id: "t" });
const switched = s.hook(7, "PostModelSwitch", { from_model: "claude-sonnet-5", to_model: "claude-opus-5" });
const turns = [0, 10, 20, 30].flatMap(turn);

const factsIn = (records) => inOrder(records.flatMap(factsOf));
const startsOf = (segments) => segments.map(([first]) => new Date(first.at).getUTCSeconds());

test.each([
  ["at each prompt", turns, 1, [0, 10, 20, 30]],
  ["only after enough facts", turns, 3, [0, 20]],
  ["not across a call", [...turns, call(1, "PreToolUse"), call(21, "PostToolUse")], 1, [0, 30]],
  ["not between a switch and the turn that settles it", [...turns, switched], 1, [0, 20, 30]],
  ["not after a prompt that got no answer", [prompt(0), ...turn(10), ...turn(20)], 1, [0, 20]],
  ["not at a message typed mid-turn", [...turns, prompt(2, "p0")], 1, [0, 10, 20, 30]],
  ["not within one millisecond", [...turns, s.hook(10, "SessionStart", { source: "compact" })], 1, [0, 20, 30]],
  ["at a resume", [...turn(0), s.hook(8, "SessionStart", { source: "resume" }), ...turn(10)], 1, [0, 8]],
])("a session is cut %s", (_name, records, minFacts, starts) => {
  const facts = factsIn(records);
  const segments = splitSegments(facts, minFacts);
  expect(startsOf(segments)).toEqual(starts);
  expect(segments.flat()).toEqual(facts);
  expect(splitSegments(segments.slice(1).flat(), minFacts)).toEqual(segments.slice(1));
});

test.each(allRecordings())("$name has the same figures however it is cut", ({ hooks, transcripts, otlp }) => {
  const figures = (records, minFacts) =>
    Object.values(deriveSessions(records, { minFacts })).map(({ session, rows }) => {
      const { requests, switches, toolCalls, approvals } = rows;
      const blocks = rows.blocks.map(({ id, by, aftermath }) => [id, by, aftermath]);
      return { session, requests, switches, blocks, toolCalls, approvals };
    });
  for (const records of [hooks, transcripts, [...hooks, ...transcripts, ...otlp]])
    expect(figures(records, 1)).toEqual(figures(records, Infinity));
});
