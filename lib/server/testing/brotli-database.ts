import { hash, randomUUID } from "node:crypto";
import { groupBy } from "@/lib/common/lists";
import type { RecordLine } from "@/lib/model/record";
import { factsOf } from "@/lib/sources";
import { type Db, sql } from "../db";
import { migrate, readMigrations } from "../db/migrate";
import { together } from "../db/rows";
import { readRecords } from "../store";
import { compress, packJson } from "../store/codec";

const BATCH_RECORDS = 500;

const digestOf = ({ id, at, payload }: RecordLine): number =>
  Number.parseInt(hash("md5", JSON.stringify([id, Date.parse(at), payload])).slice(0, 7), 16);

/** `sum` does not depend on the order of the records. */
export class Tally {
  records = 0;
  sum = 0;

  add(line: RecordLine): void {
    this.records += 1;
    this.sum += digestOf(line);
  }
}

async function writeChunk(db: Db, sessionId: string, lines: RecordLine[], isExpired: boolean): Promise<void> {
  const facts = lines.flatMap(factsOf);
  const times = lines.map(({ at }) => Date.parse(at));
  const raw = Buffer.from(isExpired ? "" : lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const writes = [
    sql`INSERT INTO streams (session_id, person_id) VALUES (${sessionId}, 'owner') ON CONFLICT DO NOTHING`,
    sql`INSERT INTO records SELECT ${sessionId}::text, unnest(${lines.map(({ id }) => id)}::text[])`,
    sql`
      INSERT INTO chunks VALUES (${sessionId}, ${new Date(Math.max(...times))}, ${randomUUID()},
        ${new Date(Math.min(...times))}, 'owner', NULL, now(), ${lines.length}, 2, ${raw.length},
        ${await packJson(facts.map((fact) => ({ ...fact, text: undefined })))},
        ${isExpired ? null : await packJson(facts.map((fact) => fact.text))}, ${isExpired ? null : await compress(raw)})`,
  ];
  await db.query(together(writes));
}

/**
 * Fills an empty database with hook events as 0.2.0 stored them, but derives nothing. Gives the tally of those that
 * have their content.
 */
export async function writeBrotliDatabase(
  db: Db,
  lines: Iterable<RecordLine>,
  isExpired = (_sessionId: string) => false,
): Promise<Tally> {
  const migrations = readMigrations().filter(({ name }) => name < "0010");
  await migrate(db, migrations);
  const tally = new Tally();
  const batch: RecordLine[] = [];
  async function flush(): Promise<void> {
    for (const [sessionId, own] of groupBy(batch.splice(0), (line) => String(line.payload.session_id))) {
      await writeChunk(db, sessionId, own, isExpired(sessionId));
      if (!isExpired(sessionId)) for (const line of own) tally.add(line);
    }
  }
  for (const line of lines) if (batch.push(line) === BATCH_RECORDS) await flush();
  await flush();
  return tally;
}

/** Of every record that the present code reads. */
export async function tallyRecords(db: Db): Promise<Tally> {
  const tally = new Tally();
  for (const { sessionId } of await db.prisma.sessionOwner.findMany()) {
    for await (const line of readRecords(db, sessionId)) tally.add(line);
  }
  return tally;
}
