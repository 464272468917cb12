import { type Db, type Queryable, sql } from "@/lib/server/db";
import { type ChunkOrigin, decodeRecords, encodeChunk, insertChunks, toStorable } from "@/lib/server/store/chunk";
import { insertRebuilds } from "@/lib/server/store/queue";
import { expireVerdictTexts } from "@/lib/server/store/verdicts";
import { saveVerdicts } from "../save-verdicts";

/** Parts each chunk that holds records from both sides of `through`, so that the newer ones keep their content. */
async function splitAt(tx: Queryable, sessionId: string, through: Date): Promise<void> {
  const straddling = await tx.query<ChunkOrigin & { payloads: Buffer }>(sql`
    DELETE FROM chunks
    WHERE session_id = ${sessionId} AND first_at <= ${through} AND last_at > ${through} AND payloads IS NOT NULL
    RETURNING session_id AS "sessionId", person_id AS "personId", collector_id AS "collectorId", payloads`);
  for (const { payloads, ...origin } of straddling) {
    const records = (await decodeRecords(payloads)).map((line) => toStorable(line));
    const older = records.filter(({ at }) => at <= through.getTime());
    const newer = records.filter(({ at }) => at > through.getTime());
    await tx.query(insertChunks([await encodeChunk(origin, older), await encodeChunk(origin, newer)]));
  }
}

/** Removes a session's content up to a time, for good. The rebuild then clears it from the derived rows. */
export async function removeContent(tx: Queryable, sessionId: string, through: Date): Promise<void> {
  await tx.query(sql`
    UPDATE session_owners SET content_expired_through = greatest(content_expired_through, ${through})
    WHERE session_id = ${sessionId}`);
  await splitAt(tx, sessionId, through);
  await tx.query(sql`
    UPDATE chunks SET texts = NULL, payloads = NULL, raw_bytes = 0
    WHERE session_id = ${sessionId} AND last_at <= ${through} AND payloads IS NOT NULL`);
  await expireVerdictTexts(tx, sessionId, through);
  await tx.query(insertRebuilds([sessionId]));
}

export async function sessionsWithContent(db: Queryable, through: Date): Promise<string[]> {
  const rows = await db.query<{ id: string }>(sql`
    SELECT DISTINCT session_id AS id FROM chunks WHERE first_at <= ${through} AND payloads IS NOT NULL`);
  return rows.map(({ id }) => id);
}

/** Gives the number of sessions that lost content. */
export async function expireContent(db: Db, through: Date, stopping?: AbortSignal): Promise<number> {
  let count = 0;
  for (const sessionId of await sessionsWithContent(db, through)) {
    if (stopping?.aborted) break;
    await saveVerdicts(db, sessionId);
    await db.transaction((tx) => removeContent(tx, sessionId, through));
    count += 1;
  }
  return count;
}
