import { expect } from "vitest";
import type { Db } from "@/lib/server/db";
import { ingestRecords } from "@/lib/server/ingest";
import { queueRebuild } from "@/lib/server/store";
import { projectPending } from "..";
import { readTables } from "./read-tables";

export { allRecordings, recording } from "./recordings";
export { readTables };

export const TEST_SENDER = { personId: "tester", collectorId: null, selfReported: false };

/** Ingests the records and derives all that follows from them. */
export async function feed(db: Db, lines: readonly unknown[], sender = TEST_SENDER): Promise<void> {
  expect((await ingestRecords(db, sender, lines)).rejected).toEqual([]);
  await projectPending(db);
}

export async function expectSameAsRebuilt(db: Db): Promise<void> {
  const tables = await readTables(db);
  await queueRebuild(db);
  await projectPending(db);
  expect(await readTables(db)).toEqual(tables);
}
