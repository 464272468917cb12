import { expect, test } from "vitest";
import { ingestRecords } from "@/lib/server/ingest";
import { queueRebuild } from "@/lib/server/store";
import { testDb } from "@/lib/server/testing";
import { projectPending } from ".";
import { nextRound } from "./next-round";
import { TEST_SENDER } from "./testing";
import { sessionRecords } from "./testing/builders";

test("a round is bounded by the records that it must derive, and always takes one session", async () => {
  const db = await testDb();
  const send = (id, count, from = 0) => {
    const { hook } = sessionRecords(id);
    const lines = Array.from({ length: count }, (_, n) => hook(from + n, "Notification", {}));
    return ingestRecords(db, TEST_SENDER, lines);
  };
  await send("a", 4100);
  await send("b", 4100);
  expect(await nextRound(db)).toEqual({ sessionIds: ["a"], isFull: true, isOversized: true });

  await projectPending(db);
  await send("a", 1, 5000);
  await send("b", 1, 5000);
  expect(await nextRound(db)).toEqual({ sessionIds: ["a", "b"], isFull: false });

  await projectPending(db);
  await queueRebuild(db);
  expect(await nextRound(db)).toEqual({ sessionIds: [expect.any(String)], isFull: true, isOversized: true });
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
