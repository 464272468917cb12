import fc from "fast-check";
import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { queueRebuild } from "@/lib/server/store";
import { testDb } from "@/lib/server/testing";
import { projectPending } from "..";
import { feed, readTables } from "../testing";
import { sessionRecords } from "../testing/builders";

/** The same `name` gives the same ids, as in a fork's copy. */
const turn = (s, seconds, name) => [
  s.prompt(seconds, "Go on", { uuid: `${name}-prompt` }),
  s.answer(seconds + 1, `${name}-message`, { input_tokens: 100 }, { uuid: `${name}-answer` }),
];
const totals = (s, seconds, inputTokens) => s.totals(seconds, { "claude-opus-5": { inputTokens } });

test("shared rows count once when a late hook shows which session was running", async () => {
  const db = await testDb();
  const [short, long] = ["short", "long"].map(sessionRecords);
  await feed(db, [...turn(short, 0, "one"), ...turn(long, 0, "one"), ...turn(long, 10, "two")]);
  const inputs = () => db.query(sql`SELECT session_id AS id, input FROM sessions ORDER BY 1`);
  expect(await inputs()).toEqual([
    { id: "long", input: 100 },
    { id: "short", input: 100 },
  ]);
  await feed(db, [long.hook(1, "Notification")]);
  expect(await inputs()).toEqual([
    { id: "long", input: 200 },
    { id: "short", input: null },
  ]);
});

test("a session that goes on after parting from related sessions leaves them as they are", async () => {
  const db = await testDb();
  const [parent, fork] = ["parent", "fork"].map(sessionRecords);
  await feed(db, [...turn(parent, 0, "one"), ...turn(parent, 10, "two")]);
  await feed(db, [...turn(fork, 0, "one"), ...turn(fork, 20, "other")]);
  const version = () => db.query(sql`SELECT xmin::text FROM sessions WHERE session_id = 'parent'`);
  const before = await version();
  await feed(db, [...turn(fork, 30, "more"), totals(fork, 31, 300)]);
  expect(await version()).toEqual(before);
});

/** Each session copies the first turns of an earlier one, and then takes turns of its own. */
function familyOf(members, tag) {
  const histories = [];
  return members.flatMap(({ from, copied, turns, hasHook, hasTotals }, index) => {
    const s = sessionRecords(`${tag}-${index}`);
    const copies = (histories[from % Math.max(1, index)] ?? []).slice(0, copied);
    const start = (copies.at(-1)?.seconds ?? 0) + 10 + index;
    const own = Array.from({ length: turns }, (_, n) => ({ seconds: start + 20 * n, name: `${tag}-${index}-${n}` }));
    histories.push([...copies, ...own]);
    return [
      ...[...copies, ...own].flatMap(({ seconds, name }) => turn(s, seconds, name)),
      ...(hasTotals ? own.map(({ seconds }, n) => totals(s, seconds + 2, 130 * (copies.length + n + 1))) : []),
      ...(hasHook ? [s.hook(start + 1, "Notification")] : []),
    ];
  });
}

test("a family of forks, arriving record by record in any order, ends as a rebuild has it", async () => {
  const db = await testDb();
  const member = fc.record({
    from: fc.nat(),
    copied: fc.integer({ min: 1, max: 4 }),
    turns: fc.integer({ min: 0, max: 3 }),
    hasHook: fc.boolean(),
    hasTotals: fc.boolean(),
  });
  const members = fc.array(member, { minLength: 3, maxLength: 4 });
  let run = 0;
  const property = fc.asyncProperty(members, fc.infiniteStream(fc.noBias(fc.nat())), async (transcripts, keys) => {
    const ranked = familyOf(transcripts, `run${run++}`).map((line) => ({ line, rank: keys.next().value }));
    for (const { line } of ranked.sort((a, b) => a.rank - b.rank)) await feed(db, [line]);
    const tables = await readTables(db);
    await queueRebuild(db);
    await projectPending(db);
    expect(await readTables(db)).toEqual(tables);
  });
  await fc.assert(property, { seed: 20_270_104, numRuns: 10, endOnFailure: true });
}, 300_000);
