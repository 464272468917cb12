import { expect, test } from "vitest";
import { sumOf } from "@/lib/common/lists";
import { promptTokens } from "@/lib/model/usage";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { allRecordings } from "@/lib/server/projection/testing/recordings";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveRecords, deriveSessions } from "../testing/derive-records";
import { promptNanosOf } from "./charges";
import { replayThread } from "./replay";

const stepsOf = ({ segments }, thread?: string) =>
  segments.flatMap(({ contextTraces }) => contextTraces.flatMap((own) => (own.thread === thread ? own.steps : [])));
const itemsOf = (records, options = {}) => replayThread(stepsOf(deriveRecords(records, options))).items;
const held = (records, options = {}) =>
  Object.fromEntries(
    itemsOf(records, options)
      .filter((item) => item.held && item.tokens >= 200)
      .map(({ kind, name, label, tokens }) => [[kind, label ?? name].filter(Boolean).join(" "), tokens]),
  );

const s = sessionRecords("context");
const text = (tokens: number) => "word".repeat(tokens);
const usage = (read: number, written: number, output = 20) => ({
  input_tokens: 0,
  cache_read_input_tokens: read,
  cache_creation_input_tokens: written,
  output_tokens: output,
});
const says = (seconds, read, written, { output = 20, ...rest } = {}) =>
  s.answer(seconds, `m${seconds}`, usage(read, written, output), rest);
const use = (id, name, input = {}) => ({ type: "tool_use", id, name, input });
const result = (seconds, id, content, fields = {}) =>
  s.prompt(seconds, [{ type: "tool_result", tool_use_id: id, content }], fields);
const attach = (seconds, attachment, tokens?: number) =>
  s.row(seconds, { type: "attachment", attachment, rendered: tokens && [{ content: text(tokens) }] });
const asks = (...calls) => [s.prompt(0, "Go"), says(1, 0, 10_000, { content: calls })];
/** A Grep result of 4,000 tokens, which its next request writes. */
const searched = [...asks(use("a", "Grep")), result(2, "a", text(3980), { uuid: "found" }), says(3, 10_000, 4020)];
const compacted = (uuids: string[]) => [
  s.prompt(9, text(500), { isCompactSummary: true }),
  s.row(10, { type: "system", subtype: "compact_boundary", compactMetadata: { preservedMessages: { uuids } } }),
  s.prompt(11, "Next"),
];
const FILE = `1\t${text(1000)}`;
const THOUGHT = { output: 3040, content: [{ type: "thinking", thinking: "" }] };
const BASE = { base: 9994 };

const CASES = [
  ["one result takes the growth that the reply leaves", searched, { ...BASE, "tool_result Grep": 4000 }],
  [
    "parallel results share it by length",
    [
      ...asks(use("a", "Grep"), use("b", "Bash")),
      result(2, "a", text(2980)),
      result(2, "b", text(980)),
      says(3, 10_000, 6020),
    ],
    { ...BASE, "tool_result Grep": 4500, "tool_result Bash": 1500 },
  ],
  [
    "a saved output counts as its preview",
    [
      ...asks(use("a", "Grep"), use("b", "Bash")),
      result(2, "a", text(480)),
      result(2, "b", text(480), { toolUseResult: { stdout: text(9000) } }),
      says(3, 10_000, 1020),
    ],
    { ...BASE, "tool_result Grep": 500, "tool_result Bash": 500 },
  ],
  [
    "a short prompt is not blamed for what the record lacks",
    [...asks(), s.prompt(5, "More"), says(6, 10_000, 3026)],
    { ...BASE, unrecorded: 3000 },
  ],
  [
    "nor is an edit",
    [...asks(use("a", "Edit")), result(2, "a", "Done"), says(3, 10_000, 3041)],
    { ...BASE, unrecorded: 3000 },
  ],
  [
    "instruction files and the prefix share the first request",
    [
      attach(0, { type: "instructions", files: [{ path: "/p/CLAUDE.md", type: "Project", content: text(2995) }] }),
      s.row(0, {
        type: "api-request-shape",
        shape: { system: text(995), tools: [{ name: "mcp__db__q", description: text(1992) }] },
      }),
      says(1, 0, 6000),
    ],
    { "instructions /p/CLAUDE.md": 3000, "base system_prompt": 1000, "tool_definitions mcp__db": 2000 },
  ],
  [
    "a skill has its body, and a hook its added context",
    [
      ...asks(use("a", "Skill", { skill: "ship" })),
      result(2, "a", ""),
      s.prompt(2, text(975), { isMeta: true, sourceToolUseID: "a" }),
      attach(2, {
        type: "hook_success",
        hookEvent: "PostToolUse",
        command: "notes.sh",
        stdout: '{"hookSpecificOutput":{"additionalContext":"…"}}',
      }),
      attach(2, { type: "hook_additional_context", hookEvent: "PostToolUse", content: ["…"] }, 495),
      says(3, 10_000, 1520),
    ],
    { ...BASE, "skill ship": 1000, "hook notes.sh": 500 },
  ],
  [
    "a typed skill has its body",
    [
      ...asks(),
      s.prompt(5, "<command-message>ship</command-message><command-name>/ship</command-name>"),
      s.prompt(5, text(995), { isMeta: true }),
      says(6, 10_000, 1043),
    ],
    { ...BASE, "skill ship": 1000 },
  ],
  [
    "a file that is read again unchanged is told from one that changed",
    [
      ...asks(use("a", "Read"), use("b", "Read"), use("c", "Read")),
      result(2, "a", FILE),
      result(3, "b", FILE),
      result(4, "c", `${FILE}${text(200)}`),
      says(5, 10_000, 3281),
    ],
    { ...BASE, "reread Read": 1020, "tool_result Read": 1220 },
  ],
  [
    "thinking stays where the model is sent it again",
    [s.prompt(0, "Go"), says(1, 0, 10_000, THOUGHT), s.prompt(5, "More"), says(6, 10_000, 3046)],
    { ...BASE, thinking: 3000 },
  ],
  [
    "and leaves where it is not",
    [s.prompt(0, "Go"), says(1, 0, 10_000, THOUGHT), s.prompt(5, text(995)), says(6, 10_000, 1040)],
    { ...BASE, prompt: 1000 },
  ],
  ["a compaction leaves its summary", [...searched, ...compacted([]), says(12, 9000, 1510)], { ...BASE, summary: 510 }],
  [
    "and the rows that it names",
    [...searched, ...compacted(["found"]), says(12, 9000, 5510)],
    { ...BASE, summary: 510, "tool_result Grep": 4000 },
  ],
  [
    "a context that shrinks by itself has lost results",
    [...searched, s.prompt(5, "More"), says(6, 10_000, 1046)],
    { ...BASE, "tool_result Grep": 1000 },
  ],
  [
    "another tokenizer counts everything again",
    [...searched, s.prompt(5, "More"), says(6, 0, 21_069 - 4214, { model: "claude-sonnet-5" })],
    { base: 11_993, "tool_result Grep": 4799 },
  ],
  [
    "a rewind takes back its turns",
    [
      ...asks(),
      s.prompt(5, text(1995), { parentUuid: "fork" }),
      says(6, 10_000, 2020),
      s.prompt(7, text(295), { parentUuid: "fork" }),
      says(8, 10_000, 320),
    ],
    { ...BASE, prompt: 300 },
  ],
  [
    "a subagent has a context of its own",
    [
      ...searched,
      s.prompt(2.2, text(700), { isSidechain: true, agentId: "x", parentUuid: null }),
      s.row(2.3, { type: "api-request-shape", agentId: "x", shape: { system: text(900), tools: [{ name: "Read" }] } }),
      says(2.5, 0, 3000, { isSidechain: true, agentId: "x" }),
    ],
    { ...BASE, "tool_result Grep": 4000 },
  ],
  [
    "telemetry alone has the lengths of results",
    [
      s.log(1, "api_request", { model: "claude-opus-5", cache_creation_tokens: 10_000, output_tokens: 20 }),
      s.log(2, "tool_result", {
        tool_use_id: "a",
        tool_name: "Grep",
        success: "true",
        tool_result_size_bytes: "11920",
      }),
      s.log(2, "tool_result", { tool_use_id: "b", tool_name: "Bash", success: "true", tool_result_size_bytes: "3920" }),
      s.log(3, "api_request", { model: "claude-opus-5", cache_read_tokens: 10_000, cache_creation_tokens: 4020 }),
    ],
    { base: 10_000, "tool_result Grep": 3000, "tool_result Bash": 1000 },
  ],
] as const;

const near = (sizes) =>
  Object.fromEntries(Object.entries(sizes).map(([name, tokens]) => [name, expect.closeTo(tokens, -0.7)]));

test.each(CASES)("%s", (_name, records, sizes) => {
  expect(held(records)).toEqual(near(sizes));
  expect(held(records, { minFacts: 1 })).toEqual(near(sizes));
});

test.each(CASES)("the metadata level keeps the sizes where %s", (_name, records) => {
  const sizes = (lines) => itemsOf(lines).map(({ tokens }) => tokens);
  const bare = records.map(toMetadata).map(toMetadata);
  expect(sizes(bare)).toEqual(sizes(records));
  expect(itemsOf(bare).filter(({ label }) => label)).toEqual([]);
});

test("two instruction files of one scope stay two items without their paths", () => {
  const files = ["a.md", "b.md"].map((path) => ({ path, type: "Project", content: text(1995) }));
  const records = [attach(0, { type: "instructions", files }), says(1, 0, 10_000)].map(toMetadata);
  expect(itemsOf(records).filter(({ kind }) => kind === "instructions")).toMatchObject([
    { tokens: 2000 },
    { tokens: 2000 },
  ]);
});

test("hooks of one event each have the context that they added, however long the slowest takes", () => {
  const ran = (seconds, command, fields) =>
    attach(seconds, { type: "hook_success", hookEvent: "UserPromptSubmit", command, durationMs: 5, ...fields });
  const answer = (tokens) => ({ stdout: JSON.stringify({ hookSpecificOutput: { additionalContext: text(tokens) } }) });
  const added = (seconds, tokens) =>
    attach(seconds, { type: "hook_additional_context", hookEvent: "UserPromptSubmit", content: ["…"] }, tokens - 5);
  const records = [
    ...asks(),
    ...[s.prompt(5, "More"), ran(5.1, "quick.sh", answer(1500)), ran(7, "slow.sh", answer(500))],
    ...[ran(7, "plain.sh", { stdout: text(295), content: text(295) }), added(7, 2000), says(8, 10_000, 2326)],
    ...[s.prompt(9, "More"), ran(9.1, "later.sh", answer(400)), added(9.1, 400), says(10, 12_326, 426)],
  ];
  expect(held(records)).toEqual(
    near({ ...BASE, "hook quick.sh": 1500, "hook slow.sh": 500, "hook plain.sh": 300, "hook later.sh": 400 }),
  );
});

test("an item costs its write, each read and each rewrite, until a compaction drops it", () => {
  const later = [s.prompt(4, "More"), says(5, 14_020, 26), s.prompt(6, "Again"), says(7, 9994, 4078)];
  const records = [...searched, ...later, ...compacted([]), says(12, 9000, 1510)];
  const item = itemsOf(records).find(({ name }) => name === "Grep");
  const [write, read] = [6250, 500];
  expect(item).toMatchObject({ tokens: 4000, measured: true, held: false, from: 1, to: 3 });
  expect(item.nanos).toBeCloseTo(4000 * (write + read + write), -1);
});

test("a model without a price gives sizes and no cost", () => {
  const items = itemsOf([s.prompt(0, "Go"), says(1, 0, 10_000, { model: "unheard-of" })]);
  expect(items.map(({ tokens, nanos }) => [tokens, nanos])).toEqual(
    [
      [6, undefined],
      [9994, undefined],
    ].reverse(),
  );
});

test("what a segment hands on does not grow with the session", () => {
  const turn = (n) => [
    s.prompt(10 * n, "Go"),
    says(10 * n + 1, 1000 * n, 900, { content: [use(`t${n}`, "Bash")] }),
    result(10 * n + 2, `t${n}`, text(60)),
    says(10 * n + 3, 1000 * n + 900, 100),
  ];
  const { segments } = deriveRecords(Array.from({ length: 100 }, (_, n) => turn(n)).flat(), { minFacts: 20 });
  const sizes = segments.map(({ endState }) => endState.context.items.length);
  expect(sizes.at(-1)).toBe(sizes[1]);
});

test.each(allRecordings())("$name adds up, from any sources and however it is cut", ({ hooks, transcripts, otlp }) => {
  for (const records of [transcripts, otlp, [...hooks, ...otlp], [...hooks, ...transcripts, ...otlp]]) {
    for (const minFacts of [1, Infinity]) {
      for (const session of Object.values(deriveSessions(records, { minFacts }))) {
        const threads = new Set(session.segments.flatMap((own) => own.contextTraces.map(({ thread }) => thread)));
        const replayed = [...threads].map((thread) => replayThread(stepsOf(session, thread)));
        const requests = session.rows.requests.filter(({ thread }) => thread === "main" || thread === "subagent");
        const paid = sumOf(requests, promptNanosOf);
        const main = replayThread(stepsOf(session));
        const contexts = requests.filter(({ thread }) => thread === "main").map(promptTokens);
        expect(main.sizes.map((kinds) => sumOf(Object.values(kinds), Number))).toEqual(contexts);
        expect(sumOf(main.items, (item) => (item.held ? item.tokens : 0))).toBe(contexts.at(-1) ?? 0);
        expect(sumOf(replayed, ({ items }) => sumOf(items, ({ nanos }) => nanos))).toBeCloseTo(paid, 0);
        expect(sumOf(session.rows.contextBuckets, ({ nanos = [] }) => sumOf(nanos, Number))).toBe(paid);
      }
    }
  }
  expect(Object.values(deriveSessions(hooks)).flatMap((session) => stepsOf(session))).toEqual([]);
});
