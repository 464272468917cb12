import { expect } from "vitest";
import type { Db } from "@/lib/server/db";
import { ingestRecords } from "@/lib/server/ingest";
import { projectPending } from "..";

export { readTables } from "./read-tables";
export { allRecordings, recording } from "./recordings";

export const TEST_SENDER = { personId: "tester", collectorId: null, selfReported: false };

/** Ingests the records and derives all that follows from them. */
export async function feed(db: Db, lines: readonly unknown[], sender = TEST_SENDER): Promise<void> {
  expect((await ingestRecords(db, sender, lines)).rejected).toEqual([]);
  await projectPending(db);
}
