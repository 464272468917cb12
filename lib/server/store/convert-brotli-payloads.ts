/** Up to 0.2.0 a chunk held its records as Brotli-compressed lines. This is the only reader of that form. */

import { columns, computed, type Queryable, queryOne, type RowOf, sql } from "@/lib/server/db";
import { together } from "@/lib/server/db/rows";
import { log } from "@/lib/server/log";
import { decodeFacts } from "./chunk";
import { decompress } from "./codec";
import { insertRecords, type NewRecord, toNewRecord } from "./insert-records";
import { splitLines } from "./line";

const STEP_BYTES = 4 * 1024 * 1024;

const OLD_CHUNK = sql`
  ${columns("chunks", "sessionId", "id", "facts")},
  ${computed<{ payloads: Buffer | null }>({ payloads: sql`brotli_payloads` })}`;

async function fromPayloads(payloads: Buffer): Promise<NewRecord[]> {
  return splitLines(await decompress(payloads)).map((json) => toNewRecord(JSON.parse(json), Buffer.from(json)));
}

/** Every record has a fact, which gives its key, time and source but not its name or tool. */
async function fromFacts(facts: Buffer): Promise<NewRecord[]> {
  const all = await decodeFacts({ facts, texts: null });
  return [...new Map(all.map(({ recordId: id, at, source }) => [id, { id, at, source }])).values()];
}

async function recordsIn({ sessionId, id, facts, payloads }: RowOf<typeof OLD_CHUNK>): Promise<NewRecord[]> {
  // One damaged chunk must not keep all the others shut. It goes on as if its content had expired.
  const skip = (part: string) => (err: unknown) => {
    log.error({ err, sessionId, chunkId: id }, `could not read a chunk's ${part}`);
    return null;
  };
  const whole = payloads && (await fromPayloads(payloads).catch(skip("payloads")));
  return whole ?? (await fromFacts(facts).catch(skip("facts"))) ?? [];
}

/** Converts the next few megabytes, and gives the share that is done. Null once nothing is left. */
export async function convertBrotliPayloads(tx: Queryable): Promise<number | null> {
  const range = computed<{ first: number | null; last: number }>({ first: sql`min(work)`, last: sql`max(work)` });
  const left = await queryOne(tx, sql`SELECT ${range} FROM chunks_to_convert`);
  if (left.first === null) return null;
  const through = left.first + STEP_BYTES;
  const old = await tx.query(sql`
    SELECT ${OLD_CHUNK} FROM chunks_to_convert JOIN chunks USING (session_id, last_at, id)
    WHERE work <= ${through} ORDER BY work`);
  const chunks = [];
  for (const chunk of old) chunks.push({ ...chunk, records: await recordsIn(chunk) });
  const damaged = chunks.filter(({ payloads, records }) => payloads && !records[0]?.json);
  for (const { sessionId, id } of damaged)
    await tx.query(sql`UPDATE chunks SET texts = NULL, raw_bytes = 0 WHERE session_id = ${sessionId} AND id = ${id}`);
  const { groups, records } = insertRecords(chunks);
  const done = sql`DELETE FROM chunks_to_convert WHERE work <= ${through}`;
  await tx.query(together([groups, sql`${records} ON CONFLICT DO NOTHING`, done]));
  return Math.min(1, through / left.last);
}
