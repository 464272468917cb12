import { groupBy, inPiecesUpTo } from "@/lib/common/lists";
import { columns, computed, type Db, sql } from "@/lib/server/db";
import type { Job } from "@/lib/server/jobs";
import { ADAPTER_VERSION } from "@/lib/sources";
import { countPending } from "./queue";
import { listChunks, rewriteChunks } from "./rewrite";

/** A smaller chunk compresses badly, and Postgres compresses nothing under 2 KB. */
const SMALL_BYTES = 32 * 1024;
/** Bounds the memory of one merge. */
const MERGED_BYTES = 1024 * 1024;
const SESSIONS_PER_RUN = 2000;

/** Merges the small chunks in which a live session arrives. Chunks that an older adapter read are read again. */
export async function packSession(db: Db, sessionId: string): Promise<void> {
  const chunks = (await listChunks(db, sessionId)).filter((chunk) => !chunk.queued);
  const mergeable = groupBy(chunks, ({ id, personId, collectorId, rawBytes }) =>
    rawBytes < SMALL_BYTES ? `${personId} ${collectorId}` : id,
  );
  for (const alike of mergeable.values()) {
    for (const run of inPiecesUpTo(MERGED_BYTES, alike, (chunk) => chunk.rawBytes)) {
      if (run.length > 1 || run[0].adapterVersion < ADAPTER_VERSION) await rewriteChunks(db, run);
    }
  }
}

async function packChangedSessions(db: Db, stopping: AbortSignal): Promise<void> {
  const due = await db.query(sql`
    SELECT ${columns("sessions", "sessionId")}, ${computed<{ now: Date }>({ now: sql`now()` })}
    FROM sessions JOIN session_owners USING (session_id)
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
