import { columns, type Db, type Queryable, sql } from "@/lib/server/db";
import { encodeChunks, expired, toStorable } from "@/lib/server/store/chunk";
import { insertRebuilds } from "@/lib/server/store/queue";
import { listChunks, readChunkLines, replaceChunks } from "@/lib/server/store/rewrite";
import { expireVerdictTexts } from "@/lib/server/store/verdicts";
import { saveVerdicts } from "../save-verdicts";

/** Parts each chunk that holds records from both sides of `through`, so that the newer ones keep their content. */
async function splitAt(tx: Queryable, sessionId: string, through: Date): Promise<void> {
  for (const chunk of await listChunks(tx, sessionId)) {
    if (chunk.firstAt > through || chunk.lastAt <= through) continue;
    const records = (await readChunkLines(tx, [chunk])).map((line) => expired(toStorable(line), through.getTime()));
    await replaceChunks(tx, [chunk], await encodeChunks(chunk, records));
  }
}

/** Removes a session's content up to a time, for good. The rebuild then clears it from the derived rows. */
export async function removeContent(tx: Queryable, sessionId: string, through: Date): Promise<void> {
  await tx.query(sql`
    UPDATE session_owners SET content_expired_through = greatest(content_expired_through, ${through})
    WHERE session_id = ${sessionId}`);
  await splitAt(tx, sessionId, through);
  const own = sql`session_id = ${sessionId}`;
  const chunks = sql`${own} AND last_at <= ${through} AND texts IS NOT NULL`;
  await tx.query(sql`DELETE FROM payload_groups WHERE ${own} AND chunk_id IN (SELECT id FROM chunks WHERE ${chunks})`);
  await tx.query(sql`UPDATE chunks SET texts = NULL, raw_bytes = 0 WHERE ${chunks}`);
  await tx.query(sql`
    UPDATE records r SET group_id = NULL, line_start = NULL, line_bytes = NULL WHERE ${own} AND group_id IS NOT NULL
      AND NOT EXISTS (SELECT FROM payload_groups g WHERE g.session_id = r.session_id AND g.id = r.group_id)`);
  await expireVerdictTexts(tx, sessionId, through);
  await tx.query(insertRebuilds([sessionId]));
}

export async function sessionsWithContent(db: Queryable, through: Date): Promise<string[]> {
  const rows = await db.query(sql`
    SELECT DISTINCT ${columns("chunks", "sessionId AS id")} FROM chunks WHERE first_at <= ${through} AND texts IS NOT NULL`);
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
