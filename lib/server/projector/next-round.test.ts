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
  expect(await nextRound(db)).toEqual({ sessionIds: ["a"], isFull: true });

  await projectPending(db);
  await send("a", 1, 5000);
  await send("b", 1, 5000);
  expect(await nextRound(db)).toEqual({ sessionIds: ["a", "b"], isFull: false });

  await projectPending(db);
  await queueRebuild(db);
  expect(await nextRound(db)).toEqual({ sessionIds: [expect.any(String)], isFull: true });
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
