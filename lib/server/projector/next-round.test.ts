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
