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
  sql`session_id = ${entries[0].sessionId} AND chunk_id = ANY(${entries.map(({ id }) => id)})`;

export async function readChunkLines(db: Queryable, entries: Some<ChunkEntry>): Promise<RecordLine[]> {
  const groups = await db.query(
    sql`SELECT ${columns("payload_groups", "lines")} FROM payload_groups WHERE ${groupsOf(entries)}`,
  );
  return groups.flatMap(({ lines }) => splitLines(lines).map(decodeLine));
}

const chunksOf = (entries: Some<ChunkEntry>) => sql`
  session_id = ${entries[0].sessionId} AND last_at >= ${entries[0].firstAt} AND texts IS NOT NULL
  AND id = ANY(${entries.map(({ id }) => id)})`;

/** Puts `chunks` in the place of `entries`, whose records they hold. The caller has locked the session's owner. */
export async function replaceChunks(tx: Queryable, entries: Some<ChunkEntry>, chunks: Chunk[]): Promise<void> {
  const recordIds = chunks.flatMap(({ records }) => records.map(({ id }) => id));
  const deletes = [
    sql`DELETE FROM chunks WHERE ${chunksOf(entries)}`,
    sql`DELETE FROM payload_groups WHERE ${groupsOf(entries)}`,
    sql`DELETE FROM records WHERE session_id = ${entries[0].sessionId} AND id = ANY(${recordIds})`,
  ];
  await tx.query(together(deletes));
  await tx.query(together(insertChunks(chunks)));
}

/** Leaves the payloads where they are, or a new adapter would write the whole database a second time. */
function replaceFacts(tx: Queryable, entries: Some<ChunkEntry>, { id, facts, texts }: Chunk): Promise<unknown> {
  const updates = [
    sql`UPDATE chunks SET id = ${id}, facts = ${facts}, texts = ${texts}, adapter_version = ${ADAPTER_VERSION}
      WHERE ${chunksOf(entries)}`,
    sql`UPDATE payload_groups SET chunk_id = ${id} WHERE ${groupsOf(entries)}`,
  ];
  return tx.query(together(updates));
}

/**
 * Makes one chunk of some from one sender, with its facts read afresh. With `transform`, it does so only if that
 * changes a record. False if someone else changed the chunks meanwhile.
 */
export async function rewriteChunks(db: Db, entries: Some<ChunkEntry>, transform?: Transform): Promise<boolean> {
  const [{ sessionId }] = entries;
  const lines = await readChunkLines(db, entries);
  const changed = transform ? lines.map(transform) : lines;
  if (transform && lines.length > 0 && changed.every((line, index) => line === lines[index])) return true;

  const records = changed.map((line) => toStorable(line));
  const [chunk] = await encodeChunks(entries[0], records);
  const needsRebuild = transform || entries.some((entry) => entry.queued || entry.adapterVersion !== ADAPTER_VERSION);
  const isReplaced = await db.transaction(async (tx) => {
    // Expiry and deletion take this lock too.
    await tx.query(sql`SELECT FROM session_owners WHERE session_id = ${sessionId} FOR UPDATE`);
    if ((await tx.query(sql`SELECT FROM chunks WHERE ${chunksOf(entries)}`)).length < entries.length) return false;
    if (!chunk) throw new Error(`The chunk ${entries[0].id} has lost its payloads.`);
    if (transform || entries.length > 1) await replaceChunks(tx, entries, [chunk]);
    else await replaceFacts(tx, entries, chunk);
    if (needsRebuild) await tx.query(insertRebuilds([sessionId]));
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
