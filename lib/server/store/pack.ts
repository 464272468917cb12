import { groupBy, type Some } from "@/lib/common/lists";
import { type Db, sql } from "@/lib/server/db";
import type { Job } from "@/lib/server/jobs";
import { ADAPTER_VERSION } from "@/lib/sources";
import { countPending } from "./queue";
import { CHUNK_BYTES, type ChunkEntry, listChunks, rewriteChunks } from "./rewrite";

/** A smaller chunk compresses badly. */
const SMALL_BYTES = 32 * 1024;
/** Bounds the memory of one merge. */
const MERGE_BYTES = 16 * CHUNK_BYTES;
const SESSIONS_PER_RUN = 2000;

/** Runs of chunks that overlap in time, as those of two sources do, or that are too small to stand alone. */
function mergeableRuns(entries: ChunkEntry[]): Some<ChunkEntry>[] {
  const runs: { entries: Some<ChunkEntry>; bytes: number; lastAt: Date }[] = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    const bytes = (run?.bytes ?? 0) + entry.rawBytes;
    const overlaps = run && entry.firstAt < run.lastAt && bytes <= MERGE_BYTES;
    if (run && (overlaps || (Math.min(run.bytes, entry.rawBytes) < SMALL_BYTES && bytes <= CHUNK_BYTES))) {
      run.entries.push(entry);
      run.bytes = bytes;
      if (entry.lastAt > run.lastAt) run.lastAt = entry.lastAt;
    } else runs.push({ entries: [entry], bytes: entry.rawBytes, lastAt: entry.lastAt });
  }
  return runs.map((run) => run.entries);
}

/**
 * Live sessions arrive a few records at a time, and a hook and a transcript row often carry the same text. Side by
 * side in one chunk, that text is stored once. Chunks that an older adapter read are read again on the way.
 */
export async function packSession(db: Db, sessionId: string): Promise<void> {
  const entries = (await listChunks(db, sessionId)).filter((entry) => !entry.queued);
  for (const own of groupBy(entries, (entry) => `${entry.personId} ${entry.collectorId}`).values()) {
    for (const run of mergeableRuns(own)) {
      if (run.length > 1 || run[0].adapterVersion < ADAPTER_VERSION) await rewriteChunks(db, run);
    }
  }
}

async function packChangedSessions(db: Db, stopping: AbortSignal): Promise<void> {
  const due = await db.query<{ sessionId: string; now: Date }>(sql`
    SELECT session_id AS "sessionId", now() FROM sessions JOIN session_owners USING (session_id)
    WHERE derived_at >= packed_at AND (derived_at < now() - interval '1 minute' OR packed_at < now() - interval '10 minutes')
    ORDER BY packed_at LIMIT ${SESSIONS_PER_RUN}`);
  const packed: string[] = [];
  for (const { sessionId } of due) {
    // What people are waiting to see comes first.
    if (stopping.aborted || (await countPending(db)) > SESSIONS_PER_RUN / 20) break;
    await packSession(db, sessionId);
    packed.push(sessionId);
  }
  if (packed.length > 0)
    await db.query(sql`UPDATE session_owners SET packed_at = ${due[0]?.now} WHERE session_id = ANY(${packed})`);
}

export const packJob: Job = { name: "pack", everyMs: 30_000, run: packChangedSessions };
