// What depends on when records arrive, or on whose they are. The tables in lib/derive test what they mean.
import { describe, expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { whereSessions } from "@/lib/server/reads/sessions/where-sessions";
import { queueRebuild, readSpans } from "@/lib/server/store";
import { testDb } from "@/lib/server/testing";
import { projectPending } from ".";
import { feed, readTables } from "./testing";
import { sessionRecords } from "./testing/builders";

const db = await testDb();

const session = async (id) => (await db.query(sql`SELECT * FROM sessions WHERE session_id = ${id}`))[0];
const call = (id, name = "Bash") => ({ type: "tool_use", id, name, input: { command: "ls" } });

test("a response counts once, with the largest output of its rows, also when that row comes in a later upload", async () => {
  const s = sessionRecords("growing");
  const usage = (output_tokens) => ({ input_tokens: 5, cache_read_input_tokens: 70, output_tokens });
  await feed(db, [s.answer(1, "m1", usage(9)), s.answer(2, "m1", usage(9))]);
  await feed(db, [s.answer(3, "m1", usage(159))]);
  expect(await session("growing")).toMatchObject({ input: 5, cache_read: 70, output: 159 });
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

  test("in another person's session take nothing from this one", async () => {
    const other = { personId: "other", collectorId: null, selfReported: false };
    await feed(db, history(sessionRecords("a-theirs"), "shared"), other);
    await feed(db, history(sessionRecords("b-mine"), "shared"));
    expect(await session("b-mine")).toMatchObject({ input: 100, parent_id: null });
  });
});

test("a SessionEnd with nothing before it is not listed as a session", async () => {
  const [lone, brief] = [sessionRecords("lone-end"), sessionRecords("brief")];
  await feed(db, [lone.hook(0, "SessionEnd"), brief.hook(0, "SessionStart"), brief.hook(1, "SessionEnd")]);
  const log = { "session.id": "lone-end", "event.name": "hook_execution_complete" };
  await feed(db, [{ ...lone.hook(1, "unused"), source: "otlp", payload: log }]);
  const listed = (session) => db.query(sql`SELECT session_id FROM sessions s WHERE ${whereSessions({ session })}`);
  expect([(await listed("lone-end")).length, (await listed("brief")).length]).toEqual([0, 1]);
});

test("a rewind reaches turns that were derived long before, as a rebuild does", async () => {
  const s = sessionRecords("any");
  const following = (parentUuid, seconds, text) => s.prompt(seconds, text, { parentUuid });
  const own = await testDb();
  const turn = (n) => [
    following(`end-${n - 1}`, n * 10, `Task ${n}`),
    s.answer(n * 10 + 1, `m${n}`, { output_tokens: 1 }),
  ];
  await feed(own, Array.from({ length: 320 }, (_, n) => turn(n)).flat());
  expect((await readSpans(own, "any")).length).toBeGreaterThan(2);
  await feed(own, [following("end-149", 9000, "Again")]);
  const tables = await readTables(own);
  expect(tables.spans[0].flatMap(({ spans }) => spans).filter((span) => span.rewound)).toHaveLength(170);
  await queueRebuild(own);
  await projectPending(own);
  expect(await readTables(own)).toEqual(tables);
});
