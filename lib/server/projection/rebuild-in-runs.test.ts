import { expect, test, vi } from "vitest";
import { compareText, inPiecesOf } from "@/lib/common/lists";
import { generateDemo } from "@/lib/demo";
import { sql } from "@/lib/server/db";
import { linesOf } from "@/lib/server/demo/lines";
import { ingestRecords } from "@/lib/server/ingest";
import { countPending, queueRebuild } from "@/lib/server/store";
import { testDb } from "@/lib/server/testing";
import { removeSession } from "@/lib/server/upkeep/deletion/remove-session";
import { projectRound } from ".";
import { expectSameAsRebuilt, feed, readTables, TEST_SENDER } from "./testing";
import { hook, turns } from "./testing/long-session";

// So that a run is a segment or two.
vi.mock("./queue/next-round", async (original) => ({ ...(await original()), RECORDS_PER_ROUND: 150 }));

/** Derived whole, from many chunks. */
async function longSession(lines = turns(0, 700)) {
  const db = await testDb();
  for (const piece of inPiecesOf(100, lines)) await ingestRecords(db, TEST_SENDER, piece);
  await projectRound(db, { sessionIds: ["long"], oversizedIds: [] });
  return db;
}

/** Calls `after` with the number of each transaction that has ended, and gives the last. */
async function rebuild(db, after = () => {}) {
  const { transaction } = db;
  let count = 0;
  const spy = vi.spyOn(db, "transaction").mockImplementation(async (work) => {
    const result = await transaction.call(db, work);
    await after(++count, (other) => transaction.call(db, other));
    return result;
  });
  await queueRebuild(db);
  await projectRound(db, { sessionIds: ["long"], oversizedIds: ["long"] }).finally(() => spy.mockRestore());
  return count;
}

const countSpans = async (db) => (await db.query(sql`SELECT sum(span_count) AS n FROM segments`))[0].n;

test("a long session is rebuilt in many transactions, and is whole between them", async () => {
  const db = await longSession();
  const [tables, spans] = [await readTables(db), await countSpans(db)];
  const between = [];
  await rebuild(db, async () => between.push(await countSpans(db)));
  expect(between.length).toBeGreaterThan(5);
  expect(new Set(between)).toEqual(new Set([spans]));
  expect(await readTables(db)).toEqual(tables);
});

test("an id that comes again much later still keeps its segments together", async () => {
  const db = await longSession([...turns(0, 700), hook(4505, "Notification", { prompt_id: "prompt-150" })]);
  const tables = await readTables(db);
  expect(await rebuild(db)).toBeGreaterThan(2);
  expect(await readTables(db)).toEqual(tables);
});

test("where the cuts move, nothing counts twice meanwhile, and a rebuild that is cut short starts again", async () => {
  const lines = turns(0, 700);
  const expected = await readTables(await longSession(lines));
  const db = await longSession(lines.slice(260));
  await ingestRecords(db, TEST_SENDER, lines.slice(0, 260));
  const overlaps = sql`
    SELECT FROM segments a JOIN segments b ON a.segment < b.segment AND a.end_at >= b.start_at`;
  const crash = Object.assign(new Error("Connection terminated unexpectedly"), { code: "ECONNRESET" });
  const stopped = rebuild(db, async (count) => {
    expect(await db.query(overlaps)).toEqual([]);
    if (count === 5) throw crash;
  });
  await expect(stopped).rejects.toBe(crash);
  await db.query(sql`DELETE FROM leases`);
  await rebuild(db);
  expect(await readTables(db)).toEqual(expected);
});

test("a session that is deleted during its rebuild leaves no row", async () => {
  const db = await longSession();
  await rebuild(db, (count, transaction) => count === 2 && transaction((tx) => removeSession(tx, "long", null)));
  expect(await db.query(sql`SELECT FROM segments UNION ALL SELECT FROM sessions`)).toEqual([]);
  expect(await countPending(db)).toBe(0);
});

test("a new record has a long session of an older version rebuilt in runs too", async () => {
  const db = await longSession(turns(0, 2200));
  await db.query(sql`UPDATE sessions SET projection_state = projection_state - 'inputsDigest'`);
  const transactions = vi.spyOn(db, "transaction");
  await feed(db, turns(2200, 1));
  expect(transactions.mock.calls.length).toBeGreaterThan(10);
  await expectSameAsRebuilt(db);
});

test("a long session of every source is rebuilt as it was derived whole", async () => {
  const sessions = [...generateDemo({ seed: 1, nowMs: Date.UTC(2027, 0, 1), scale: 0.2 })]
    .map((session) => ({ id: session.id, lines: linesOf(session) }))
    .sort((a, b) => compareText(a.lines[0].at, b.lines[0].at));
  const asOne = [];
  for (const { id, lines } of sessions) {
    const text = JSON.stringify(lines);
    if (asOne.length > 2500 || lines[0].at <= asOne.at(-1)?.at || text.includes('"source":"fork"')) continue;
    // First rows that all follow nothing would be taken for one rewound prompt.
    asOne.push(...JSON.parse(text.replaceAll(id, "long").replaceAll('"parentUuid":null', `"parentUuid":"${id}"`)));
  }
  const db = await longSession(asOne);
  const tables = await readTables(db);
  expect(await rebuild(db)).toBeGreaterThan(2);
  expect(await readTables(db)).toEqual(tables);
});
