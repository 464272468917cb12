import type { Some } from "@/lib/common/lists";
import type { RecordLine } from "@/lib/model/record";
import { columns, computed, type Db, type Queryable, type RowOf, sql } from "@/lib/server/db";
import { together } from "@/lib/server/db/rows";
import { wakeJob } from "@/lib/server/jobs";
import { ADAPTER_VERSION } from "@/lib/sources";
import { type Chunk, encodeChunks, insertChunks, toStorable } from "./chunk";
import { decodeLine, splitLines } from "./line";
import { insertRebuilds, PROJECTOR_JOB } from "./queue";

const ENTRY = sql`
  ${columns("chunks c", "sessionId", "id", "personId", "collectorId", "firstAt", "lastAt", "rawBytes", "adapterVersion")},
  ${computed<{ queued: boolean }>({ queued: sql`p.id IS NOT NULL` })}`;

/** One that is `queued` has yet to be seen by the projector. */
export type ChunkEntry = RowOf<typeof ENTRY>;

export type Transform = (line: RecordLine) => RecordLine;

/** A session's chunks that still have their content, in time order. */
export function listChunks(db: Queryable, sessionId: string): Promise<ChunkEntry[]> {
  return db.query(sql`
    SELECT ${ENTRY} FROM chunks c LEFT JOIN pending p ON p.session_id = c.session_id AND p.id = c.id
    WHERE c.session_id = ${sessionId} AND texts IS NOT NULL ORDER BY c.first_at, last_at`);
}

const groupsOf = (entries: Some<ChunkEntry>) =>
  sql`payload_groups WHERE session_id = ${entries[0].sessionId} AND chunk_id = ANY(${entries.map(({ id }) => id)})`;

export async function readChunkLines(db: Queryable, entries: Some<ChunkEntry>): Promise<RecordLine[]> {
  const groups = await db.query(sql`SELECT ${columns("payload_groups", "lines")} FROM ${groupsOf(entries)}`);
  return groups.flatMap(({ lines }) => splitLines(lines).map(decodeLine));
}

/** Puts `chunks` in the place of `entries`, whose records they hold. False if someone else changed those meanwhile. */
export async function replaceChunks(tx: Queryable, entries: Some<ChunkEntry>, chunks: Chunk[]): Promise<boolean> {
  const [{ sessionId, firstAt }] = entries;
  // Expiry and deletion take this lock too.
  await tx.query(sql`SELECT FROM session_owners WHERE session_id = ${sessionId} FOR UPDATE`);
  const old = sql`chunks WHERE session_id = ${sessionId} AND last_at >= ${firstAt} AND texts IS NOT NULL
    AND id = ANY(${entries.map(({ id }) => id)})`;
  if ((await tx.query(sql`SELECT FROM ${old}`)).length < entries.length) return false;
  const recordIds = chunks.flatMap(({ records }) => records.map(({ id }) => id));
  const records = sql`records WHERE session_id = ${sessionId} AND id = ANY(${recordIds})`;
  await tx.query(together([old, groupsOf(entries), records].map((rows) => sql`DELETE FROM ${rows}`)));
  await tx.query(together(insertChunks(chunks)));
  return true;
}

/**
 * Makes one chunk of some from one sender, with its facts read afresh. With `transform`, it does so only if that
 * changes a record. False if someone else changed the chunks meanwhile.
 */
export async function rewriteChunks(db: Db, entries: Some<ChunkEntry>, transform?: Transform): Promise<boolean> {
  const lines = await readChunkLines(db, entries);
  const changed = transform ? lines.map(transform) : lines;
  if (transform && lines.length > 0 && changed.every((line, index) => line === lines[index])) return true;

  const records = changed.map((line) => toStorable(line));
  const chunks = await encodeChunks(entries[0], records);
  const needsRebuild = transform || entries.some((entry) => entry.queued || entry.adapterVersion !== ADAPTER_VERSION);
  const isReplaced = await db.transaction(async (tx) => {
    if (!(await replaceChunks(tx, entries, chunks))) return false;
    if (needsRebuild) await tx.query(insertRebuilds([entries[0].sessionId]));
    return true;
  });
  if (needsRebuild) wakeJob(PROJECTOR_JOB);
  return isReplaced;
}

/** Passes each stored record of a session through `transform`, which must be idempotent and return a record it leaves alone. */
export async function transformSession(db: Db, sessionId: string, transform: Transform): Promise<void> {
  for (const entry of await listChunks(db, sessionId)) {
    if (!(await rewriteChunks(db, [entry], transform))) return transformSession(db, sessionId, transform);
  }
}
