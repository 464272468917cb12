import { sql } from "@/lib/server/db";
import { tallyRecords, writeBrotliDatabase } from "@/lib/server/testing/brotli-database";
import { formatNumber, megabytes, ms, type Row } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { elapsedMs } from "../support/timing";
import { peakBytesWithChildren } from "../support/usage";
import { hookStream } from "../workloads/hook-stream";
import { payloadQueries } from "./payload-queries";

/** Starts the server on the tables of 0.2.0, whose payloads it has to convert, and then reads every record back. */
export async function* upgradeSuite(subject: Subject, { seed, events }: Options): AsyncGenerator<Row> {
  await subject.stop();
  const written = await subject.withDb(async (db) => {
    await db.query(sql`DROP SCHEMA public CASCADE; CREATE SCHEMA public`);
    return writeBrotliDatabase(db, hookStream({ seed, events }));
  });
  yield { measure: "Disk before the upgrade", figure: megabytes(await subject.databaseBytes()) };
  yield { measure: `Upgrade of ${formatNumber(events)} events`, figure: ms(await elapsedMs(() => subject.start())) };
  yield {
    measure: "Peak memory of the upgrade",
    figure: megabytes(peakBytesWithChildren(subject.process?.pid)),
    target: { atMost: 700 },
  };
  yield { measure: "Disk after the upgrade", figure: megabytes(await subject.databaseBytes()) };

  const found = await subject.withDb(tallyRecords);
  if (found.records === written.records && found.sum !== written.sum) throw new Error("The upgrade changed a record.");
  yield {
    measure: "Records lost or doubled in the upgrade",
    figure: { value: Math.abs(found.records - written.records), unit: "" },
    target: { atMost: 0 },
  };
  yield* payloadQueries(subject, seed);
}
