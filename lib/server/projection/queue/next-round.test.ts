import { expect, test } from "vitest";
import { ingestRecords } from "@/lib/server/ingest";
import { queueRebuild } from "@/lib/server/store";
import { testDb } from "@/lib/server/testing";
import { projectPending } from "..";
import { TEST_SENDER } from "../testing";
import { sessionRecords } from "../testing/builders";
import { nextRound } from "./next-round";

test("a round is bounded by the records that it must derive, and always takes one session", async () => {
  const db = await testDb();
  const send = (id, count, from = 0) => {
    const { hook } = sessionRecords(id);
    const lines = Array.from({ length: count }, (_, n) => hook(from + n, "Notification", {}));
    return ingestRecords(db, TEST_SENDER, lines);
  };
  await send("a", 4100);
  await send("b", 4100);
  expect(await nextRound(db)).toEqual({ sessionIds: ["a"], isFull: true, oversizedIds: ["a"] });

  await projectPending(db);
  await send("a", 1, 5000);
  await send("b", 1, 5000);
  expect(await nextRound(db)).toEqual({ sessionIds: ["a", "b"], isFull: false, oversizedIds: [] });

  await projectPending(db);
  await queueRebuild(db);
  expect(await nextRound(db)).toMatchObject({ sessionIds: [expect.any(String)], isFull: true });
});

test("a live session goes before imported history, and that before a rebuild", async () => {
  const db = await testDb();
  const send = (id, agoMs) => {
    const at = new Date(Date.now() - agoMs).toISOString();
    return ingestRecords(db, TEST_SENDER, [{ ...sessionRecords(id).hook(0, "Stop", {}), at }]);
  };
  await send("rebuilt", 0);
  await projectPending(db);
  await queueRebuild(db);
  await send("history", 86_400_000);
  await send("live", 0);
  expect((await nextRound(db)).sessionIds).toEqual(["live", "history", "rebuilt"]);
});

test("history has a place in a round, however many live sessions wait", async () => {
  const db = await testDb();
  const stop = (id, agoMs) => ({
    ...sessionRecords(id).hook(0, "Stop"),
    at: new Date(Date.now() - agoMs).toISOString(),
  });
  const live = Array.from({ length: 40 }, (_, n) => stop(`live-${n}`, 0));
  await ingestRecords(db, TEST_SENDER, live);
  expect((await nextRound(db)).sessionIds).toHaveLength(32);

  await ingestRecords(db, TEST_SENDER, [stop("history", 86_400_000)]);
  expect((await nextRound(db)).sessionIds).toEqual([...Array(31).fill(expect.stringMatching(/^live/)), "history"]);
});

test.each([
  { live: 31, liveRecords: 130, historyRecords: 1, taken: 30 },
  { live: 1, liveRecords: 1, historyRecords: 4000, taken: 1 },
  { live: 40, liveRecords: 1, historyRecords: 4100, taken: 31 },
])("and however many records either has: %j", async ({ live, liveRecords, historyRecords, taken }) => {
  const db = await testDb();
  const records = (id, length, agoMs) =>
    Array.from({ length }, () => ({
      ...sessionRecords(id).hook(0, "Notification"),
      at: new Date(Date.now() - agoMs).toISOString(),
    }));
  await ingestRecords(db, TEST_SENDER, [
    ...Array.from({ length: live }, (_, n) => records(`live-${n}`, liveRecords, 0)).flat(),
    ...records("history", historyRecords, 86_400_000),
  ]);
  expect((await nextRound(db)).sessionIds).toEqual([...Array(taken).fill(expect.stringMatching(/^live/)), "history"]);
});
