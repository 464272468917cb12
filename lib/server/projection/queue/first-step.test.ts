import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { ingestRecords } from "@/lib/server/ingest";
import { testDb } from "@/lib/server/testing";
import { projectRound } from "..";
import { expectSameAsRebuilt, feed, TEST_SENDER } from "../testing";
import { hook, turn, turns } from "../testing/long-session";
import { nextRound } from "./next-round";

/** The session's prompts after each round. */
async function promptsByRound(db) {
  const counts = [];
  for (let round = await nextRound(db); round.sessionIds.length > 0; round = await nextRound(db)) {
    await projectRound(db, round);
    counts.push((await db.query(sql`SELECT prompts FROM sessions`))[0].prompts);
  }
  return counts;
}

const segmentVersions = (db) => db.query(sql`SELECT xmin::text FROM segments ORDER BY segment`);

test("a long backlog is derived in steps from its start, whatever order it came in", async () => {
  const db = await testDb();
  for (const part of [4, 0, 3, 1, 2]) await ingestRecords(db, TEST_SENDER, turns(1000 * part, 1000));
  expect(await promptsByRound(db)).toEqual([2000, 4000, 5000]);
  await expectSameAsRebuilt(db);
});

test("a step before derived records keeps them, and takes at least as many new ones", async () => {
  const db = await testDb();
  await feed(db, turns(4000, 3000));
  for (const part of [0, 1, 2, 3]) await ingestRecords(db, TEST_SENDER, turns(1000 * part, 1000));
  expect(await promptsByRound(db)).toEqual([6000, 7000]);
  await expectSameAsRebuilt(db);
});

test("an id that an earlier segment holds has it derived again, and one with only the same checksum does not", async () => {
  const db = await testDb();
  await feed(db, [...turns(0, 150), ...turn(150, "plumless"), ...turns(151, 200)]);
  const before = await segmentVersions(db);
  expect(before).toHaveLength(4);

  // The two words have the same CRC-32.
  await feed(db, turn(400, "buckeroo"));
  expect((await segmentVersions(db)).slice(0, 3)).toEqual(before.slice(0, 3));

  await feed(db, [hook(5000, "Notification", { prompt_id: "plumless" })]);
  expect(await segmentVersions(db)).toEqual([before[0], expect.not.objectContaining(before[1])]);
  await expectSameAsRebuilt(db);
});
