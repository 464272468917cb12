import { describe, expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { whereSessions } from "@/lib/server/reads/sessions/where-sessions";
import { readSpans } from "@/lib/server/store";
import { testDb } from "@/lib/server/testing";
import { feed, recording } from "./testing";
import { sessionRecords } from "./testing/builders";

const db = await testDb();

const rows = (table, id) =>
  db.query(sql`SELECT * FROM ${sql.raw(table)} WHERE session_id = ${id} ORDER BY at, position`);
const session = async (id) => (await db.query(sql`SELECT * FROM sessions WHERE session_id = ${id}`))[0];
const spans = async (id) => (await readSpans(db, id)).flatMap((segment) => segment.spans);
const call = (id, name = "Bash") => ({ type: "tool_use", id, name, input: { command: "ls" } });

describe("a response counts once", () => {
  test("with the largest output of its rows, also when that row comes in a later upload", async () => {
    const s = sessionRecords("growing");
    const usage = (output_tokens) => ({ input_tokens: 5, cache_read_input_tokens: 70, output_tokens });
    await feed(db, [s.answer(1, "m1", usage(9)), s.answer(2, "m1", usage(9))]);
    await feed(db, [s.answer(3, "m1", usage(159))]);
    expect(await session("growing")).toMatchObject({ input: 5, cache_read: 70, output: 159 });
  });

  test("when OTLP repeats it, with or without a request id", async () => {
    const s = sessionRecords("twice");
    const log = (seconds, input_tokens, fields) =>
      s.log(seconds, "api_request", { model: "claude-opus-5", input_tokens, output_tokens: 40, ...fields });
    await feed(db, [
      s.answer(1, "m2", { input_tokens: 5, output_tokens: 1 }),
      log(2, 5, { request_id: "req-m2" }),
      s.answer(3, "m3", { input_tokens: 7, output_tokens: 1 }, { requestId: undefined }),
      log(4, 7),
    ]);
    expect(await session("twice")).toMatchObject({ input: 12, output: 80 });
  });

  test("keeping the transcript's 1-hour split where OTLP has none", async () => {
    const s = sessionRecords("split");
    await feed(db, [
      s.answer(1, "m4", { cache_creation_input_tokens: 0, cache_creation: { ephemeral_1h_input_tokens: 100_000 } }),
      s.log(2, "api_request", { model: "claude-opus-5", request_id: "req-m4", cache_creation_tokens: 100_000 }),
    ]);
    expect(await session("split")).toMatchObject({ cache_write_5m: 0, cache_write_1h: 100_000, cost_nanos: 1e9 });
  });

  test("with an advisor's tokens added at the advisor's price", async () => {
    const iterations = [
      { type: "message", input_tokens: 1e6 },
      { type: "advisor_message", model: "claude-opus-5", input_tokens: 1e6 },
    ];
    await feed(db, [
      sessionRecords("advised").answer(1, "m5", { input_tokens: 1e6, iterations }, { model: "claude-haiku-4-5" }),
    ]);
    expect(await session("advised")).toMatchObject({ input: 2e6, cost_nanos: 6e9, switches: 0 });
  });
});

test("an unknown model keeps its tokens and has no price", async () => {
  await feed(db, [
    sessionRecords("unpriced").answer(1, "m6", { input_tokens: 10, output_tokens: 5 }, { model: "claude-opus-5-99" }),
  ]);
  expect(await session("unpriced")).toMatchObject({ input: 10, cost_nanos: null, unpriced_tokens: 15 });
});

test.each([
  ["standard", 1.625e9],
  ["fast", 3.25e9],
])("a mixed write at %s speed is priced part by part", async (speed, nanos) => {
  const cache_creation = { ephemeral_5m_input_tokens: 100_000, ephemeral_1h_input_tokens: 100_000 };
  const usage = { speed, cache_creation_input_tokens: 200_000, cache_creation };
  await feed(db, [sessionRecords(speed).answer(1, `mixed-${speed}`, usage)]);
  expect((await session(speed)).cost_nanos).toBe(nanos);
});

test("a large write is put down to what came before it, and only a switch's is switch spend", async () => {
  const s = sessionRecords("causes");
  const turn = (seconds, model) => [
    s.prompt(seconds, "Go"),
    s.answer(seconds + 1, `cause-${seconds}`, { cache_creation_input_tokens: 50_000 + seconds }, { model }),
  ];
  await feed(db, [
    ...turn(0, "claude-sonnet-4-6"),
    ...[10, 1000].flatMap((seconds) => turn(seconds)),
    s.row(1005, { type: "system", subtype: "compact_boundary" }),
    ...[1010, 1020].flatMap((seconds) => turn(seconds)),
  ]);
  const causes = (await rows("requests", "causes")).map((request) => request.cause);
  expect(causes).toEqual(["first_request", "model_switch", "idle_expiry", "compaction", "unexplained"]);
  expect(await rows("switches", "causes")).toMatchObject([{ written_tokens: 50_010 }]);
});

test("twelve subagents' files add up inside their parent", async () => {
  const s = sessionRecords("crowd");
  const agents = Array.from({ length: 12 }, (_, n) => ({ isSidechain: true, agentId: `crowd-${n}` }));
  await feed(db, [
    s.prompt(0, "Fan out"),
    ...agents.flatMap((agent) => [
      s.prompt(1, "Look", { ...agent, parentUuid: null }),
      s.answer(2, `m-${agent.agentId}`, { input_tokens: 10 }, agent),
    ]),
  ]);
  const listed = await db.query(sql`SELECT * FROM sessions WHERE session_id LIKE 'crowd%'`);
  expect(listed).toMatchObject([{ prompts: 1, subagents: 12, input: 120 }]);
});

describe("copies", () => {
  const history = (s, tag) => [
    s.prompt(0, "Begin", { uuid: `${tag}-p` }),
    s.answer(1, `${tag}-m`, { input_tokens: 100 }, { uuid: `${tag}-a`, content: [call(`${tag}-t`)] }),
    s.row(2, {
      uuid: `${tag}-r`,
      type: "user",
      message: { content: [{ type: "tool_result", tool_use_id: `${tag}-t`, is_error: true }] },
    }),
  ];
  const ownWork = (s, tag) => [s.prompt(60, "Go on"), s.answer(61, `${tag}-own`, { input_tokens: 7 })];

  test.each([
    ["first", (parent, fork) => [parent, fork]],
    ["last", (parent, fork) => [fork, parent]],
  ])("count for the parent alone, when it is imported %s and no row names it", async (tag, order) => {
    const [parent, fork] = [sessionRecords(`z-parent-${tag}`), sessionRecords(`a-fork-${tag}`)];
    const totals = (inputTokens) => ({ "claude-opus-5": { inputTokens } });
    const files = order(
      [...history(parent, tag), parent.totals(2, totals(130))],
      [...history(fork, tag), ...ownWork(fork, tag), fork.totals(61, totals(140))],
    );
    for (const file of files) await feed(db, file);
    expect(await session(`z-parent-${tag}`)).toMatchObject({
      prompts: 1,
      tool_calls: 1,
      failed_tool_calls: 1,
      input: 130,
    });
    expect(await session(`a-fork-${tag}`)).toMatchObject({
      ...{ prompts: 1, tool_calls: 0, failed_tool_calls: 0, input: 10 },
      ...{ parent_id: `z-parent-${tag}`, is_fork: true, unitemised_nanos: 15_000 },
    });
  });

  test("leave the fork its own side requests, although a subagent of the parent wrote after the last of them", async () => {
    const [parent, fork] = ["late-parent", "late-fork"].map(sessionRecords);
    const totals = (inputTokens) => ({ "claude-opus-5": { inputTokens } });
    const inAgent = { isSidechain: true, agentId: "a1" };
    await feed(db, [parent.row(0, { type: "queue-operation" }), ...history(parent, "late")]);
    await feed(db, [parent.answer(3, "late-sub", { input_tokens: 30 }, inAgent)]);
    await feed(db, [...history(fork, "late"), ...ownWork(fork, "late"), fork.totals(61, totals(140))]);
    await feed(db, [parent.totals(4, totals(130))]);
    expect(await session("late-fork")).toMatchObject({ input: 10, unitemised_nanos: 15_000 });
  });

  test("count for the fork that made them, although its own fork went on before it did", async () => {
    const [root, fork, leaf] = ["chain-root", "chain-z-fork", "chain-a-leaf"].map(sessionRecords);
    const queued = (s, seconds) => s.row(seconds, { type: "queue-operation" });
    const middle = (s) => [s.prompt(30, "Try", { uuid: "chain-p2" }), s.answer(31, "chain-m2", { input_tokens: 20 })];
    await feed(db, [
      ...[queued(root, 0), ...history(root, "chain")],
      ...[...history(fork, "chain"), queued(fork, 29), ...middle(fork), fork.prompt(90, "Later")],
      ...[...history(leaf, "chain"), ...middle(leaf), queued(leaf, 59), ...ownWork(leaf, "chain")],
    ]);
    expect(await session("chain-z-fork")).toMatchObject({ prompts: 2, input: 20, parent_id: "chain-root" });
    expect(await session("chain-a-leaf")).toMatchObject({ prompts: 1, input: 7, parent_id: "chain-z-fork" });
  });

  test("count for nobody when the parent is missing, and then the fork's unitemised rest is unknown", async () => {
    const { truth, transcripts } = recording("fork");
    const [parent, fork] = truth.sessions;
    await feed(
      db,
      transcripts.filter((line) => line.payload.sessionId === fork.id),
    );
    expect(await session(fork.id)).toMatchObject({
      ...{ prompts: 1, tool_calls: 1, blocks: 0, input: fork.tokens.input },
      ...{ parent_id: parent.id, unitemised_nanos: null },
    });
  });

  test("in another person's session take nothing from this one", async () => {
    const other = { personId: "other", collectorId: null, selfReported: false };
    await feed(db, history(sessionRecords("a-theirs"), "shared"), other);
    await feed(db, history(sessionRecords("b-mine"), "shared"));
    expect(await session("b-mine")).toMatchObject({ input: 100, parent_id: null });
  });
});

describe("Claude Code's own totals", () => {
  test("add only the rest, once, across resumes", async () => {
    const s = sessionRecords("totals");
    const totals = (inputTokens) => ({ "claude-opus-5[1m]": { inputTokens } });
    await feed(db, [
      ...[s.prompt(0, "One"), s.answer(1, "t1", { input_tokens: 100 }), s.totals(1, totals(150))],
      ...[s.prompt(50, "Two"), s.answer(51, "t2", { input_tokens: 100 }), s.totals(51, totals(270))],
    ]);
    expect(await session("totals")).toMatchObject({ input: 270, unitemised_nanos: 70 * 5000, resumes: 1 });
    await feed(db, [
      s.log(55, "api_request", { model: "claude-opus-5", query_source: "prompt_suggestion", input_tokens: 20 }),
    ]);
    expect(await session("totals")).toMatchObject({ input: 270, unitemised_nanos: 50 * 5000 });
  });

  test("add nothing when they spell the model as a gateway does", async () => {
    const s = sessionRecords("gateway");
    await feed(db, [s.answer(1, "g1", { input_tokens: 100 }), s.totals(1, { "team-default": { inputTokens: 100 } })]);
    expect(await session("gateway")).toMatchObject({ input: 100, unpriced_tokens: 0 });
  });
});

describe("from hooks alone", () => {
  const estimate = {
    from_model: "claude-sonnet-5",
    to_model: "claude-opus-5",
    source: "command",
    estimated_cache_write_usd: 1.1396,
  };

  test("a call with no outcome is never a success", async () => {
    const s = sessionRecords("silent");
    await feed(db, [
      s.hook(0, "UserPromptSubmit", { prompt: "Go" }),
      s.hook(1, "PreToolUse", { tool_name: "Bash", tool_use_id: "s1" }),
    ]);
    expect((await spans("silent")).at(-1).status).toBe("open");
    await feed(db, [s.hook(9, "UserPromptSubmit", { prompt: "Other" })]);
    expect((await spans("silent")).find((span) => span.id === "s1").status).toBe("unknown");
  });

  test.each([
    ["blocked", "with a call that the user rejected", { toolDenialByPerson: true }, 0],
    ["interrupted", "after a call that failed", {}, 1],
  ])("a call that never ran is %s when it was dropped %s", async (status, _title, fields, failures) => {
    const s = sessionRecords(`dropped-${status}`);
    const [first, second] = [`${status}-1`, `${status}-2`];
    const result = (tool_use_id, more) =>
      s.row(2, { type: "user", message: { content: [{ type: "tool_result", tool_use_id, is_error: true }] }, ...more });
    await feed(db, [
      s.prompt(0, "Go"),
      s.answer(1, `${status}-m`, { input_tokens: 1 }, { content: [call(first), call(second)] }),
      result(first, fields),
      result(second, { toolDenialKind: "cancelled", toolCallEnded: "stopped_before_run" }),
    ]);
    expect((await spans(`dropped-${status}`)).find((span) => span.id === second).status).toBe(status);
    expect((await session(`dropped-${status}`)).failed_tool_calls).toBe(failures);
  });

  test("a switch is pending until the session moves on, and then a block that counts nothing", async () => {
    const s = sessionRecords("pending");
    await feed(db, [s.hook(0, "PreModelSwitch", estimate)]);
    expect(await rows("switches", "pending")).toMatchObject([{ outcome: "pending", counted: false }]);
    await feed(db, [s.hook(5, "UserPromptSubmit", { prompt: "Go on" })]);
    expect(await rows("blocks", "pending")).toMatchObject([{ kind: "model_switch", by: "unknown" }]);
    expect(await session("pending")).toMatchObject({ switches: 0, estimated_nanos: null });
  });

  test("an estimate counts once, even when its Post is stamped before its Pre", async () => {
    const s = sessionRecords("crossed");
    await feed(db, [s.hook(0, "PostModelSwitch", estimate), s.hook(0.02, "PreModelSwitch", estimate)]);
    expect(await session("crossed")).toMatchObject({ switches: 1, blocks: 0, estimated_nanos: 1_139_600_000 });
  });

  test("an event that both an http hook and the collector deliver counts once", async () => {
    const s = sessionRecords("echo");
    const prompt = (seconds) => s.hook(seconds, "UserPromptSubmit", { prompt: "Go" });
    await feed(db, [prompt(0), { ...prompt(0.03), id: "http-1" }, { ...prompt(30), id: "http-2" }]);
    expect((await session("echo")).prompts).toBe(2);
  });

  test("the state follows the session", async () => {
    const s = sessionRecords("states");
    const bash = { tool_name: "Bash", tool_use_id: "st1", tool_input: { command: "make" } };
    const steps = [
      ["SessionStart", {}, "idle"],
      ["UserPromptSubmit", { prompt: "Build" }, "working"],
      ["PreToolUse", bash, "working"],
      ["PermissionRequest", { ...bash, tool_use_id: undefined }, "waiting"],
      ["PostToolUse", bash, "working"],
      ["SubagentStart", { agent_id: "a1", agent_type: "Explore" }, "working"],
      ["Stop", {}, "working"],
      ["SubagentStop", { agent_id: "a1", agent_type: "Explore" }, "idle"],
      ["UserPromptSubmit", { prompt: "More" }, "working"],
      ["SessionEnd", {}, "ended"],
      ["Notification", {}, "ended"],
      ["SessionStart", { source: "resume" }, "idle"],
    ];
    for (const [seconds, [name, fields, state]] of steps.entries()) {
      await feed(db, [s.hook(seconds, name, fields)]);
      expect((await session("states")).state, name).toBe(state);
    }
  });

  test("a SessionEnd with nothing before it is not listed as a session", async () => {
    const [lone, brief] = [sessionRecords("lone-end"), sessionRecords("brief")];
    await feed(db, [lone.hook(0, "SessionEnd"), brief.hook(0, "SessionStart"), brief.hook(1, "SessionEnd")]);
    const log = { "session.id": "lone-end", "event.name": "hook_execution_complete" };
    await feed(db, [{ ...lone.hook(1, "unused"), source: "otlp", payload: log }]);
    const listed = (session) => db.query(sql`SELECT session_id FROM sessions s WHERE ${whereSessions({ session })}`);
    expect([(await listed("lone-end")).length, (await listed("brief")).length]).toEqual([0, 1]);
  });

  test("an unknown event gets a row of its own", async () => {
    await feed(db, [sessionRecords("future").hook(0, "constructor", { message: "New in this release" })]);
    expect(await spans("future")).toMatchObject([
      { kind: "event", name: "constructor", summary: "New in this release" },
    ]);
  });
});
