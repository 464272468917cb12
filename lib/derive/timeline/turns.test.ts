import { describe, expect, test } from "vitest";
import { sumOf } from "@/lib/common/lists";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { recording } from "@/lib/server/projection/testing/recordings";
import { sectionsOf } from "@/lib/sources/detail";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveRecords } from "../testing/derive-records";

function derive(lines, minFacts = Infinity) {
  const { session, spans, rows, segments } = deriveRecords(lines, { minFacts });
  const ofKind = (kind) => spans.filter((span) => span.kind === kind);
  return {
    spans,
    ofKind,
    pieces: segments.length,
    summary: session,
    counts: segments.at(-1).endState.summary.counts,
    toolCalls: rows.toolCalls,
    turns: ofKind("prompt").filter((span) => span.name !== "command"),
    call: (summary) => ofKind("tool").find((span) => span.summary === summary),
    panel(span) {
      const records = lines.filter((line) => span.recordIds.includes(line.id));
      const sections = sectionsOf(
        span,
        records.toSorted((a, b) => a.at.localeCompare(b.at)),
      );
      return Object.fromEntries(sections.map((section) => [section.title, section.text]));
    },
  };
}

const linesOf = (name, sources) => sources.split(" ").flatMap((source) => recording(`turns/${name}`)[source]);
const seconds = (ms) => Math.round(ms / 1000);

const WITH_TRANSCRIPT = ["transcripts", "hooks transcripts", "transcripts otlp", "hooks transcripts otlp"];
const WITH_TEXT = ["hooks", "hooks otlp", ...WITH_TRANSCRIPT];
const SHAPES = [
  "background-ends-mid-turn",
  "typed-mid-turn",
  "held-messages",
  "killed-and-timed-out",
  "nested-and-resumed",
  "monitor-in-sdk",
  "failed-and-blocked",
  "waiting-and-interrupted",
];

describe.each(WITH_TEXT)("from %s", (sources) => {
  const of = (name) => derive(linesOf(name, sources));
  const hasTranscript = sources.includes("transcripts");

  test("background work that ends mid-turn leaves the turn whole", () => {
    const { turns, ofKind, call, counts, panel } = of("background-ends-mid-turn");
    expect(turns.map((turn) => [turn.summary, turn.status, seconds(turn.durationMs)])).toEqual([
      ["Rewrite the checkout.", "ok", 10],
      ["Build it and go on.", "ok", 9],
    ]);
    expect(ofKind("queued").map((span) => [span.name, span.turnId])).toEqual(
      turns.map(({ id }) => ["notification", id]),
    );
    expect(turns.map(({ id }) => ofKind("tool").filter((span) => span.turnId === id).length)).toEqual([4, 3]);
    if (sources !== "hooks") expect(turns[0].costUsd).toBeCloseTo(0.16, 2);

    const [agent, build] = [call("Look up the tax rate"), call("sh wait.sh 2 build 2")];
    expect([agent.status, seconds(agent.runMs), agent.upperBound]).toEqual(["ok", 4, undefined]);
    expect(panel(agent).Report).toBe("It is 19%.");
    // Its hook fires only when the notification is delivered.
    expect([build.status, seconds(build.runMs), build.upperBound]).toEqual(
      hasTranscript ? ["failed", 2, undefined] : ["failed", 5, true],
    );
    expect(panel(build).Error).toContain("failed with exit code 2");
    expect(counts).toMatchObject({ prompts: 2, failedToolCalls: 1, subagents: 1 });
  });

  test("a message typed mid-turn is a prompt within that turn", () => {
    const { turns, ofKind, counts, panel } = of("typed-mid-turn");
    expect(turns.map((turn) => [turn.status, seconds(turn.durationMs)])).toEqual([["ok", 8]]);
    expect(ofKind("queued")).toMatchObject([{ summary: "Keep the old table.", turnId: turns[0].id }]);
    expect(panel(ofKind("queued")[0])).toEqual({ Prompt: "Keep the old table." });
    expect(counts.prompts).toBe(2);
  });

  test("messages that no tool result carries open the next turn together", () => {
    const { turns, ofKind, counts } = of("held-messages");
    expect(turns.map((turn) => [turn.summary, turn.status])).toEqual([
      ["Type late.", "ok"],
      ["And the docs.", "ok"],
      ["Type a command.", "ok"],
    ]);
    expect(ofKind("queued")).toMatchObject([{ summary: "And the tests.", turnId: turns[1].id }]);
    expect(counts.prompts).toBe(4);
  });

  test("a typed skill is a use of it, and no tool call", () => {
    const { toolCalls, counts } = of("held-messages");
    expect(toolCalls.filter((row) => row.skill)).toMatchObject([{ skill: "ship" }]);
    expect(counts.toolCalls).toBe(3);
  });

  test("what is killed is interrupted, and a command moved to the background ends there", () => {
    const { call, turns, ofKind } = of("killed-and-timed-out");
    const brief = ({ status, durationMs }) => [status, seconds(durationMs)];
    expect(brief(call("sh wait.sh 60 server"))).toEqual(["interrupted", 1]);
    expect(brief(call("Slow search"))).toEqual(["interrupted", 2]);
    expect(brief(ofKind("subagent")[0])).toEqual(["interrupted", 2]);
    expect(brief(call("sh wait.sh 5 late 3"))).toEqual(["failed", 5]);
    expect(seconds(call("sh wait.sh 5 late 3").foregroundMs)).toBe(2);
    // The command does not lengthen its turn, and its notification opens another.
    expect([brief(turns[1]), turns[2].name]).toEqual([["ok", 2], "notification"]);
  });

  test("nested work stays in the turn that began it, and a resumed subagent works for the call that resumed it", () => {
    const { turns, ofKind, call, counts, panel } = of("nested-and-resumed");
    const resume = ofKind("tool").find((span) => span.name === "SendMessage");
    const again = turns.find((turn) => turn.summary === "Again.");
    expect(ofKind("subagent").map((span) => [span.parentId, span.turnId, Math.floor(span.durationMs / 1000)])).toEqual([
      [call("Outer work").id, turns[0].id, 4],
      [call("Inner work").id, turns[0].id, 2],
      [resume.id, again.id, 0],
    ]);
    expect([call("Outer work"), call("Inner work"), resume].map((span) => panel(span).Report)).toEqual([
      "Outer report.",
      "Inner report.",
      "Noted.",
    ]);
    expect(call("sh wait.sh 1 innerbg 1").status).toBe(hasTranscript ? "failed" : "unknown");
    expect(counts.subagents).toBe(2);
    expect(turns.filter((turn) => turn.status !== "ok")).toEqual([]);
  });

  test("a subagent that fails is a failed call", () => {
    const { call, ofKind, panel } = of("failed-and-blocked");
    expect([call("Broken search").status, ofKind("subagent")[0].status]).toEqual(["failed", "failed"]);
    expect(panel(call("Broken search")).Error).toContain("400 bad request");
  });

  test("a subagent outlasts its wait for a command of its own, and an interrupt of its turn", () => {
    const { call, turns, panel, counts } = of("waiting-and-interrupted");
    expect([seconds(call("Waiting parent").runMs), panel(call("Waiting parent")).Report]).toEqual([4, "Final report."]);
    expect([call("Survivor").status, seconds(call("Survivor").runMs)]).toEqual(["ok", 7]);
    const typed = turns.filter((turn) => turn.name === "prompt");
    expect(typed.map((turn) => [turn.summary, turn.status])).toEqual([
      ["Parent waits.", "ok"],
      ["Interrupt.", "interrupted"],
      ["Do this instead.", "ok"],
      ["Bye.", "ok"],
    ]);
    expect(counts).toMatchObject({ prompts: 4, blocks: 0 });
  });

  test("a monitor ends with its last notification, not its first", () => {
    const { ofKind, turns } = of("monitor-in-sdk");
    expect(ofKind("tool").find((span) => span.name === "Monitor").runMs).toBeGreaterThan(2000);
    expect(ofKind("queued").map((span) => span.turnId)).toEqual(Array(4).fill(turns[0].id));
  });

  test.each(SHAPES)("%s has the same figures however it is cut, and without its content", (name) => {
    const figures = ({ spans, counts }) => [
      counts,
      spans
        .filter(({ kind }) => ["prompt", "queued", "tool", "subagent"].includes(kind))
        .map((span) => [span.id, span.turnId, span.status, span.durationMs, span.runMs, span.upperBound, span.costUsd]),
    ];
    const lines = linesOf(name, sources);
    const whole = derive(lines);
    expect(figures(derive(lines, 1))).toEqual(figures(whole));
    expect(figures(derive(lines.map(toMetadata)))).toEqual(figures(whole));
    const inTurns = sumOf(whole.ofKind("prompt"), (turn) => turn.costUsd);
    expect(inTurns).toBeCloseTo((whole.summary.costNanos ?? 0) / 1e9, 8);
  });
});

test("telemetry alone keeps a typed message in its turn, and times a background subagent", () => {
  const typed = derive(linesOf("typed-mid-turn", "otlp"));
  expect([typed.turns.map((turn) => seconds(turn.durationMs)), typed.counts.prompts]).toEqual([[8], 2]);
  const agent = derive(linesOf("background-ends-mid-turn", "otlp")).ofKind("tool")[0];
  expect([agent.name, seconds(agent.runMs)]).toEqual(["Agent", 4]);
});

test("telemetry marks no end of a turn, but one that was answered and followed by another has finished", () => {
  const statuses = derive(linesOf("waiting-and-interrupted", "otlp")).turns.map((turn) => turn.status);
  expect(statuses).toEqual(["ok", "ok", "ok", "unknown", "ok", "ok", "open"]);
});

test("a transcript's call times are upper bounds, apart from the measured ones", () => {
  const times = (sources) =>
    derive(linesOf("typed-mid-turn", sources)).toolCalls.map((row) => `${row.upperBound ? "≤ " : ""}${row.runMs}`);
  expect(times("transcripts")).toEqual(["≤ 3249", "≤ 4154"]);
  expect(times("hooks transcripts")).toEqual(["3132", "4047"]);
});

describe("from hooks", () => {
  const { hook, row } = sessionRecords("s");
  const under =
    (prompt_id) =>
    (at, name, fields = {}) =>
      hook(at, name, { prompt_id, ...fields });
  const [first, second] = [under("p1"), under("p2")];
  const bash = (tool_use_id, fields = {}) => ({
    tool_name: "Bash",
    tool_use_id,
    tool_input: { command: tool_use_id },
    ...fields,
  });
  const launch = [
    first(0, "UserPromptSubmit", { prompt: "Serve" }),
    first(1, "PreToolUse", bash("serve")),
    first(2, "PostToolUse", bash("serve", { duration_ms: 10, tool_response: { backgroundTaskId: "b1" } })),
    first(3, "Stop"),
  ];
  const notification = (status, more = "") =>
    `<task-notification>\n<task-id>b1</task-id>\n${status}<summary>Done</summary>${more}</task-notification>`;

  test("a command that has not reported is open while the session lives, and then unknown", () => {
    expect(derive(launch).call("serve")).toMatchObject({ status: "open", durationMs: null });
    expect(derive(launch).summary.state).toBe("idle");
    for (const last of [first(9, "SessionEnd"), hook(9, "SessionStart", { source: "resume" })]) {
      const { call, toolCalls } = derive([...launch, last]);
      expect(call("serve")).toMatchObject({ status: "unknown", durationMs: null });
      expect(toolCalls).toMatchObject([{ status: "unknown", runMs: undefined, background: true }]);
    }
  });

  test("a command that ends many turns later undoes the cuts between", () => {
    const between = [10, 20, 30].flatMap((at) => [
      under(`p${at}`)(at, "UserPromptSubmit", { prompt: "More" }),
      under(`p${at}`)(at + 1, "Stop"),
    ]);
    expect(derive([...launch, ...between], 1).pieces).toBe(4);
    const done = second(62, "UserPromptSubmit", { prompt: notification("<status>completed</status>") });
    expect(derive([...launch, ...between, done], 1).call("serve")).toMatchObject({ status: "ok", runMs: 60_010 });
  });

  test("a status in a task's own text ends nothing", () => {
    const event = second(9, "UserPromptSubmit", { prompt: notification("", "<event><status>failed</status></event>") });
    expect(derive([...launch, event]).call("serve").status).toBe("open");
  });

  test.each([
    ["Read", { file: { filePath: "/tmp/claude/tasks/b1.output", content: "Listening" } }, "open"],
    [
      "TaskOutput",
      { retrieval_status: "success", task: { task_id: "b1", status: "failed", output: "Listening" } },
      "failed",
    ],
    ["BashOutput", { shellId: "b1", status: "completed", stdout: "Listening" }, "ok"],
  ])("a command's output is what %s got of it", (tool_name, tool_response, status) => {
    const look = first(2.5, "PostToolUse", { tool_name, tool_use_id: "look", tool_input: { id: "b1" }, tool_response });
    const { call, panel } = derive([...launch, look]);
    expect([call("serve").status, panel(call("serve"))]).toMatchObject([
      status,
      { Command: "serve", "Output, as Claude last read it": "Listening" },
    ]);
  });

  test("an entry of the to-do list is no background task", () => {
    const update = { tool_name: "TaskUpdate", tool_use_id: "t", tool_response: { success: true, taskId: "1" } };
    expect(derive([first(1, "PostToolUse", update)]).ofKind("tool")).toMatchObject([{ status: "ok" }]);
  });

  test.each([
    ["while its Stop hooks run", [first(4, "UserPromptSubmit", { prompt: "Also" }), second(9, "Stop")], 2],
    [
      "after a blocked stop",
      [first(4, "UserPromptSubmit", { prompt: "Also" }), first(9, "Stop", { stop_hook_active: true })],
      1,
    ],
    ["by a client that keeps the id", [first(4, "UserPromptSubmit", { prompt: "Also" }), first(9, "Stop")], 2],
  ])("a message typed %s", (_when, rest, turnCount) => {
    const { turns, counts } = derive([...launch, ...rest]);
    expect([turns.map((turn) => turn.status), counts.prompts]).toEqual([Array(turnCount).fill("ok"), 2]);
  });

  test("words that were held once and typed again later are two prompts", () => {
    const { turns, ofKind, counts } = derive([
      ...launch,
      first(2.5, "UserPromptSubmit", { prompt: "Go on" }),
      row(3.1, { type: "user", promptId: "p2", message: { content: "Go on" } }),
      second(5, "PreToolUse", bash("test")),
      row(6, { type: "attachment", attachment: { type: "queued_command", prompt: "Go on" } }),
      second(6.1, "UserPromptSubmit", { prompt: "Go on" }),
      second(7, "PostToolUse", bash("test")),
      second(8, "Stop"),
    ]);
    expect([turns.length, ofKind("queued").map((span) => span.turnId), counts.prompts]).toEqual([2, ["p2"], 3]);
  });

  test("a skill's turn takes in what arrives while it runs", () => {
    const { ofKind } = derive([
      first(0, "UserPromptSubmit", { prompt: "/ship" }),
      first(0.1, "UserPromptExpansion", { command_name: "ship" }),
      first(2, "UserPromptSubmit", { prompt: "To staging" }),
      first(5, "Stop"),
    ]);
    expect(ofKind("prompt")).toMatchObject([{ summary: "/ship", durationMs: 5000 }]);
    expect(ofKind("queued")).toMatchObject([{ summary: "To staging" }]);
  });

  test.each([
    ["Fix that.", "typed"],
    ["<task-notification>Done</task-notification>", "system"],
  ])("%s has a turn of its own, however soon after a prompt that was interrupted unmarked", (next, source) => {
    const said = (at, content, promptSource) =>
      row(at, { type: "user", message: { content }, promptId: `p${at}`, promptSource });
    const lines = [said(1, "Fix it.", "typed"), said(1.4, next, source)];
    for (const level of [lines, lines.map(toMetadata)]) expect(derive(level).turns).toHaveLength(2);
  });

  test("a title that is asked for under a resume's note counts in the next turn", () => {
    const { log } = sessionRecords("s");
    const content = "<task-notification><task-id>a1</task-id><status>stopped</status></task-notification>";
    const { turns } = derive([
      row(1, { type: "user", message: { content }, promptId: "note", queueTranscriptOnly: true }),
      log(1.05, "api_request", {
        "prompt.id": "note",
        query_source: "generate_session_title",
        model: "claude-haiku-4-5",
        input_tokens: 900,
      }),
      row(1.1, { type: "user", message: { content: "Go on." }, promptId: "p1" }),
    ]);
    expect(turns).toMatchObject([{ summary: "Go on.", tokens: { input: 900 } }]);
  });

  test.each(["Interrupt", "Stop"])("a late %s of the turn before does not part what left the queue together", (end) => {
    const notice = (at, prompt_id) =>
      first(at, "UserPromptSubmit", { prompt_id, prompt: `<task-notification>${prompt_id}</task-notification>` });
    const { turns, ofKind } = derive([...launch, notice(5, "n1"), first(5.02, end), notice(5.05, "n2")]);
    expect([turns.length, ofKind("queued").length]).toEqual([2, 1]);
  });

  test("a skill's hook is not taken for a refused command just before it, whose row has no prompt id", () => {
    const command = (name) => `<command-name>/${name}</command-name>`;
    const { ofKind, toolCalls } = derive([
      row(1, { type: "system", subtype: "local_command", content: command("model") }),
      first(1.5, "UserPromptSubmit", { prompt: "/ship", prompt_id: "p2" }),
      first(1.51, "UserPromptExpansion", { command_name: "ship", prompt_id: "p2" }),
      row(1.52, { type: "user", message: { content: command("ship") }, promptId: "p2" }),
    ]);
    expect(ofKind("prompt").map(({ summary, recordIds }) => [summary, recordIds.length > 1])).toEqual([
      ["/model", false],
      ["/ship", true],
    ]);
    expect(toolCalls).toMatchObject([{ skill: "ship" }]);
  });

  test("a held message is not taken for another that is typed within a second", () => {
    const { turns, ofKind } = derive([
      first(0, "UserPromptSubmit", { prompt: "Go." }),
      first(1, "UserPromptSubmit", { prompt: "And the docs." }),
      first(1.1, "Stop"),
      row(1.2, { type: "user", message: { content: "And the docs." }, promptId: "p2" }),
      first(1.3, "PreToolUse", { ...bash("make"), prompt_id: "p2" }),
      row(1.8, { type: "attachment", attachment: { type: "queued_command", prompt: "And the tests." } }),
      first(1.81, "UserPromptSubmit", { prompt: "And the tests.", prompt_id: "p2" }),
    ]);
    expect(turns.map(({ summary }) => summary)).toEqual(["Go.", "And the docs."]);
    expect(ofKind("queued")).toMatchObject([{ summary: "And the tests.", turnId: turns[1].id }]);
  });

  test("a message that is blocked mid-turn does not block its turn", () => {
    const content = "UserPromptSubmit operation blocked by hook:\nNo secrets.\n\nOriginal prompt: It is 4";
    const { turns, ofKind } = derive([
      ...launch,
      first(1.5, "UserPromptSubmit", { prompt: "It is 4" }),
      row(1.6, { type: "system", subtype: "informational", content }),
    ]);
    expect([turns, ofKind("queued")]).toMatchObject([[{ status: "ok" }], [{ status: "blocked" }]]);
  });

  test.each([
    ["a straggler in the same instant", first(10, "PreToolUse", bash("late")), "ended"],
    ["a hook that ran late", first(11, "PreToolUse", bash("late")), "ended"],
    ["the result of a call from before", first(60, "PostToolUse", bash("serve")), "ended"],
    ["a call that begins later", first(15, "PreToolUse", bash("late")), "working"],
  ])("after a SessionEnd, %s leaves the session as it should be", (_what, last, state) => {
    expect(derive([...launch, first(10, "SessionEnd"), last]).summary.state).toBe(state);
  });
});
