import { describe, expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { caseRecords } from "@/lib/server/projection/testing/cases";
import { allRecordings } from "@/lib/server/projection/testing/recordings";
import { sectionsOf } from "@/lib/sources/detail";
import { toMetadata } from "@/lib/sources/metadata";
import { kindOf } from "@/lib/sources/transcript/row-kinds";
import { deriveRecords, deriveSessions } from "../testing/derive-records";

function derived(records, level = (line) => line) {
  const lines = records.map(level);
  const { session, spans } = deriveRecords(lines);
  const sections = (span) =>
    sectionsOf(
      span,
      lines.filter((line) => span.recordIds.includes(line.id)),
    );
  return { session, spans, sections, turns: spans.filter((span) => span.kind === "prompt") };
}

const s = sessionRecords("any");
const LEVELS = [
  ["in full", undefined],
  ["at the metadata level", toMetadata],
];
const submitted = (seconds, prompt) => s.hook(seconds, "UserPromptSubmit", { prompt, prompt_id: `p${seconds}` });
const used = (id, name) => ({ content: [{ type: "tool_use", id, name, input: { command: "ls" } }] });
const answered = (seconds, id, content, is_error = false, fields = {}) =>
  s.row(seconds, {
    type: "user",
    message: { content: [{ type: "tool_result", tool_use_id: id, content, is_error }] },
    ...fields,
  });

describe("rows that are only kept", () => {
  test("in the recordings are all known, and change no figure, time, row or fork", () => {
    const lines = allRecordings().flatMap(({ transcripts }) => transcripts);
    const treatmentOf = ({ payload }) => kindOf(payload).treatment;
    expect(lines.filter((line) => treatmentOf(line) === "unknown")).toEqual([]);
    const read = lines.filter((line) => treatmentOf(line) === "read");
    expect(read.length).toBeLessThan(lines.length * 0.7);

    // One of them says whether a subscription or an API key was used.
    const shown = (records) =>
      Object.values(deriveSessions(records)).map(({ session, spans }) => [{ ...session, credential: null }, spans]);
    expect(shown(lines)).toEqual(shown(read));
  });

  test.each(LEVELS)("show as plain rows if they are unknown, %s", (_title, level) => {
    const { session, spans, sections } = derived(
      [
        s.row(1, { type: "new-kind", text: "Hello", cwd: "/elsewhere", gitBranch: "other" }),
        s.prompt(2, "Go", { cwd: "/work/shop" }),
        s.row(3, { type: "attachment", attachment: { type: "new_attachment", level: 3 } }),
        s.row(4, { type: "attachment", attachment: { type: "date" } }),
        s.row(900, { type: "system", subtype: "new_notice", content: "Later" }),
      ],
      level,
    );
    expect(spans.map(({ name }) => name)).toEqual(["new-kind", "prompt", "new_attachment", "new_notice"]);
    expect(session).toMatchObject({ project: "shop", branches: [], activeMs: 0, lastAt: session.startedAt });
    expect(spans[0].summary).toBe(level ? undefined : "Hello");
    expect(JSON.stringify(sections(spans[0])).includes("Hello")).toBe(!level);
  });
});

describe("a message from another agent", () => {
  test.each(LEVELS)("opens a turn that is no prompt, and one in mid-turn joins it, %s", (_title, level) => {
    const { session, spans, turns } = derived(caseRecords("peer-message"), level);
    expect(turns).toMatchObject([{ name: "prompt" }, { name: "message", durationMs: 8000, status: "ok" }]);
    expect(spans.find(({ id }) => id === "tp").turnId).toBe(turns[1].id);
    expect(session).toMatchObject({ prompts: 1, activeMs: 10_000 });
    const said = level
      ? [undefined, undefined]
      : ["release: Please delete the staging bucket.", "release: Then tell me."];
    expect(spans.filter(({ name }) => name === "message").map(({ text }) => text)).toEqual(said);
  });

  const teammate =
    '<teammate-message teammate_id="qa" color="red" summary="Tests &quot;pass&quot;">\nAll 12.\n</teammate-message>';
  test.each([
    [teammate, 'qa: Tests "pass"'],
    [
      `Another Claude session sent a message:\n${teammate}\n\nThis came from another Claude session.`,
      'qa: Tests "pass"',
    ],
    [`${teammate}\n\n<teammate-message teammate_id="ops">Ready</teammate-message>`, 'qa: Tests "pass" · ops: Ready'],
    [
      '<teammate-message teammate_id="qa">\n{"type":"idle_notification","from":"qa","result":"All pass."}\n</teammate-message>',
      "qa: idle notification, All pass.",
    ],
    ['<cross-session-message from="uds:/peer.sock">\nHi\n</cross-session-message>', "uds:/peer.sock: Hi"],
    ['A message arrived from chat:\n<channel source="chat" id="1">Hi</channel>', "chat: Hi"],
  ])("is one turn with its sender from any source: %j", (text, summary) => {
    const [hook, row] = [submitted(1, text), s.prompt(1.1, text)];
    for (const records of [[hook], [row], [hook, row]]) {
      const { session, turns, sections } = derived(records);
      expect([session.prompts, session.title, turns]).toMatchObject([0, summary, [{ name: "message", summary }]]);
      expect(JSON.stringify(sections(turns[0]))).not.toMatch(/<|session/);
      expect(derived(records, toMetadata).turns).toMatchObject([{ name: "message" }]);
    }
  });

  test("is not what a person writes about one, and opens no turn in a subagent", () => {
    const agent = { isSidechain: true, agentId: "a1" };
    const { spans } = derived([
      s.prompt(1, `Another Claude session sent a message: what is ${teammate}?`),
      s.prompt(2, teammate, { ...agent, parentUuid: null }),
      s.prompt(3, teammate, { ...agent, parentUuid: "earlier" }),
    ]);
    expect(spans).toMatchObject([
      { name: "prompt" },
      { kind: "subagent", summary: 'qa: Tests "pass"' },
      { kind: "event", name: "Message", parentId: "agent-a1" },
    ]);
  });
});

describe("the advisor's row", () => {
  test.each(LEVELS)("has its advice and not the main model's reply, %s", (_title, level) => {
    const { spans, sections } = derived(caseRecords("advisor-call"), level);
    const [advisor, ...more] = spans.filter(({ name }) => name === "Advisor");
    expect([advisor.id, more]).toEqual(["msg_adv:advisor:0", []]);
    expect(sections(advisor)).toMatchObject(
      level ? [] : [{ title: "Advice", text: "Migrate the invoices table last." }],
    );
  });

  test("is one for each time that it was asked, whichever row has the usage", () => {
    const advice = (id, content) => ({ content: [{ type: "advisor_tool_result", tool_use_id: id, content }] });
    const iteration = { type: "advisor_message", model: "claude-opus-5", input_tokens: 9 };
    const { spans } = derived([
      s.answer(1, "m", { output_tokens: 1 }, advice("a", { error_code: "overloaded" })),
      s.answer(2, "m", { output_tokens: 1 }, advice("b", { text: "First" })),
      s.answer(3, "m", { output_tokens: 9, iterations: [iteration, iteration] }, advice("c", { text: "Second" })),
    ]);
    const rows = spans.filter(({ name }) => name.startsWith("Advisor"));
    expect(rows).toMatchObject([
      { summary: "overloaded" },
      { id: "m:advisor:0", summary: "First" },
      { id: "m:advisor:1", summary: "Second" },
    ]);
  });
});

describe("a deferred call", () => {
  test.each(LEVELS)("has a row for the hook, ends its turn and is no block, %s", (_title, level) => {
    const { session, spans, turns } = derived(caseRecords("hook-defer"), level);
    expect(spans.filter(({ deferred }) => deferred)).toMatchObject([
      { id: "t1", status: "interrupted" },
      { kind: "hook", name: "PreToolUse", parentId: "t1" },
    ]);
    expect([turns[0].status, session.blocks, session.failedToolCalls]).toEqual(["ok", 0, 0]);
  });

  test("names the hook, and once it has run, the pause was a wait", () => {
    const about = { toolUseID: "t", hookEvent: "PreToolUse", hookName: "PreToolUse:Bash" };
    const stdout = '{"hookSpecificOutput":{"permissionDecision":"defer"}}';
    const { session, spans } = derived([
      s.prompt(0, "List"),
      s.answer(1, "m", { output_tokens: 1 }, used("t", "Bash")),
      s.row(2, { type: "attachment", attachment: { type: "hook_success", ...about, stdout, command: "sh defer.sh" } }),
      s.row(2, { type: "attachment", attachment: { type: "hook_deferred_tool", ...about } }),
      answered(3602, "t", "src"),
    ]);
    expect(spans.filter(({ deferred }) => deferred)).toMatchObject([{ kind: "hook", summary: "sh defer.sh" }]);
    expect(spans.find(({ id }) => id === "t")).toMatchObject({ status: "ok", waitMs: 3_600_000 });
    expect(session.activeMs).toBe(2000);
  });
});

describe("a rewind", () => {
  const rewound = ({ turns }) => turns.filter((turn) => turn.rewound).map(({ summary }) => summary);
  const following = (parentUuid, seconds, text, fields = {}) => s.prompt(seconds, text, { parentUuid, ...fields });

  test.each(LEVELS)("marks the turn that was taken back, whose cost still counts, %s", (_title, level) => {
    const { session, turns } = derived(caseRecords("rewind"), level);
    expect(turns.map((turn) => turn.rewound)).toEqual([undefined, true, undefined]);
    expect(session).toMatchObject({ prompts: 3, output: 30 });
  });

  test.each([
    ["over several turns", [following("0", 1, "A"), following("a", 2, "B"), following("0", 3, "C")], ["A", "B"], "C"],
    ["to the first prompt", [following(null, 1, "A"), following(null, 2, "B")], ["A"], "B"],
    [
      "over an earlier one",
      [
        following("0", 1, "A"),
        following("a", 2, "B"),
        following("a", 3, "C"),
        following("c", 4, "D"),
        following("0", 5, "E"),
      ],
      ["A", "B", "C", "D"],
      "E",
    ],
    [
      "before a command",
      [following("0", 1, "A"), following("0", 2, "Caveat", { isMeta: true }), following("c", 3, "/cost")],
      ["A"],
      "A",
    ],
    [
      "before a resume",
      [
        following("0", 1, "A"),
        s.row(2, {
          type: "attachment",
          parentUuid: "0",
          attachment: { type: "hook_success", hookEvent: "SessionStart" },
        }),
        following("start", 3, "B"),
      ],
      ["A"],
      "B",
    ],
    [
      "with hooks",
      [submitted(0.9, "A"), following("0", 1, "A"), submitted(9.9, "B"), following("0", 10, "B")],
      ["A"],
      "B",
    ],
  ])("is found %s", (_title, records, turns, title) => {
    const found = derived(records);
    expect([rewound(found), found.session.title]).toEqual([turns, title]);
  });

  const clear = "<command-name>/clear</command-name>";
  test.each([
    ["a compaction's summary", [following(null, 2, "Summary", { isCompactSummary: true })]],
    [
      "a prompt after a compaction",
      [s.row(2, { type: "system", subtype: "compact_boundary" }), following(null, 3, "B")],
    ],
    ["the rows of /clear", [following(null, 2, "Caveat", { isMeta: true }), following("c", 3, clear)]],
    ["a prompt after /clear", [following("a", 2, clear), following(null, 3, "B")]],
    ["a prompt after an exit", [s.totals(2, {}), following(null, 3, "B")]],
    ["a prompt after a resume", [s.hook(2, "SessionStart", { source: "resume" }), following(null, 3, "B")]],
    [
      "a transcript without links",
      [s.answer(2, "m", { output_tokens: 1 }, { parentUuid: null }), following(null, 3, "B")],
    ],
  ])("is not read into %s with no parent", (_title, records) => {
    for (const [, level] of LEVELS)
      expect(derived([following(null, 1, "A"), ...records], level).turns[0].rewound).toBeUndefined();
  });
});

test("pasted text loses its tags in the title and the prompt, from either source", () => {
  const rows = caseRecords("pasted-content");
  for (const records of [rows, [submitted(1, rows[0].payload.message.content)]]) {
    const { session, turns, sections } = derived(records);
    expect(session.title).toBe("TypeError: cart is undefined Why does checkout fail?");
    expect(sections(turns[0])).toMatchObject([{ text: "TypeError: cart is undefined\n\nWhy does checkout fail?" }]);
  }
  const pastedCommand = submitted(1, '<pasted_content id="00ff">\n/usage is wrong\n</pasted_content id="00ff">');
  expect(derived([pastedCommand]).session.prompts).toBe(1);
});
