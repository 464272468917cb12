import { expect, test, vi } from "vitest";
import { sql } from "@/lib/server/db";
import { ingestRecords } from "@/lib/server/ingest";
import { countPending } from "@/lib/server/store";
import { testDb } from "@/lib/server/testing";
import { removeSession } from "@/lib/server/upkeep/deletion/remove-session";
import { projectPending } from ".";
import { withLease } from "./queue/lease";
import { feed, TEST_SENDER } from "./testing";
import { sessionRecords } from "./testing/builders";

vi.mock("@/lib/derive", async (original) => {
  const derive = await original();
  const deriveSegment = (facts, ...rest) => {
    if (facts.some((fact) => fact.text?.body === "poison")) throw new Error("cannot derive this");
    return derive.deriveSegment(facts, ...rest);
  };
  return { ...derive, deriveSegment };
});

const prompts = (id, texts) =>
  texts.map((prompt, n) => sessionRecords(id).hook(n * 10, "UserPromptSubmit", { prompt }));
const promptCounts = (db) => db.query(sql`SELECT session_id, prompts FROM sessions ORDER BY session_id`);

test("a record on which derive throws is set aside and reported, and all else goes on", async () => {
  const db = await testDb();
  const lines = prompts("a", ["one", "poison", "three"]);
  await feed(db, [...lines, ...prompts("b", ["one"])]);
  expect(await promptCounts(db)).toEqual([
    { session_id: "a", prompts: 2 },
    { session_id: "b", prompts: 1 },
  ]);
  expect(await db.query(sql`SELECT record_id FROM faults`)).toEqual([{ record_id: lines[1].id }]);
  expect(await countPending(db)).toBe(0);
});

test("a session with a damaged chunk holds up no other", async () => {
  const db = await testDb();
  await ingestRecords(db, TEST_SENDER, [...prompts("a", ["one"]), ...prompts("b", ["one"])]);
  await db.query(sql`UPDATE chunks SET facts = 'not brotli' WHERE session_id = 'a'`);
  await projectPending(db);
  expect(await promptCounts(db)).toEqual([{ session_id: "b", prompts: 1 }]);
  expect(await db.query(sql`SELECT session_id FROM faults`)).toEqual([{ session_id: "a" }]);
  expect(await countPending(db)).toBe(0);
});

test("a leased session is left to its holder until the lease runs out, and then the holder may not write", async () => {
  const db = await testDb();
  await ingestRecords(db, TEST_SENDER, prompts("a", ["one"]));
  await withLease(db, ["a"], async (lease) => {
    await projectPending(db);
    expect(await countPending(db)).toBe(1);
    await db.query(sql`UPDATE leases SET until = now() - interval '1 second'`);
    await projectPending(db);
    expect(await countPending(db)).toBe(0);
    expect(await lease.release(db, ["a"])).toEqual(new Set());
  });
});

test("records that raced a deletion are removed", async () => {
  const db = await testDb();
  await ingestRecords(db, TEST_SENDER, prompts("a", ["one"]));
  await db.query(sql`UPDATE session_owners SET deleted_at = now()`);
  await projectPending(db);
  expect(await db.query(sql`SELECT session_id FROM chunks UNION SELECT session_id FROM sessions`)).toEqual([]);
});

test("an expired session that is resumed while the projector looks at it keeps its new records", async () => {
  const db = await testDb();
  const { prompt } = sessionRecords("a");
  const first = prompt(0, "one");
  await feed(db, [first]);
  await db.transaction((tx) => removeSession(tx, "a", new Date(first.at)));
  // As when a fork asks its parent to look again.
  await db.query(sql`INSERT INTO pending (session_id, id, queued_at) VALUES ('a', 'recheck', now())`);

  const { transaction } = db;
  vi.spyOn(db, "transaction").mockImplementationOnce(async (work) => {
    await ingestRecords(db, TEST_SENDER, [prompt(60, "two")]);
    return transaction.call(db, work);
  });
  await projectPending(db);
  expect(await db.query(sql`SELECT prompts FROM sessions`)).toEqual([{ prompts: 1 }]);
});
