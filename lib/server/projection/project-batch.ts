import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Db } from "@/lib/server/db";
import { log } from "@/lib/server/log";
import { purgeSessions } from "@/lib/server/store";
import { mergePromptSessions } from "./load/prompt-sessions";
import { loadTranscripts, saveTranscriptIds } from "./load/related-sessions";
import { loadTails, widen } from "./load/session-tail";
import { type DeriveConfig, type Projection, projectSession } from "./project-session";
import type { Lease } from "./queue/lease";
import { lockDeleted, type PendingSession } from "./queue/pending-sessions";
import { rebuildInRuns } from "./rebuild-in-runs";
import { writeProjections } from "./write/replace-rows";

/** About a round's records. */
const LONG_SEGMENTS = 20;

const isLong = ({ isOversized, isPartial, segments }: PendingSession): boolean =>
  !isPartial && (isOversized || segments.length > LONG_SEGMENTS);

async function projectAll(db: Db, lease: Lease, batch: PendingSession[], config: DeriveConfig): Promise<Projection[]> {
  const inRuns = (pending: PendingSession) => isLong(pending) && rebuildInRuns(db, lease, pending, config);
  const projections: Projection[] = [];
  const others: PendingSession[] = [];
  for (const pending of batch) {
    const rebuilt = !pending.changedFrom && (await inRuns(pending));
    if (rebuilt) projections.push(rebuilt);
    else others.push(pending);
  }
  const tails = await mergePromptSessions(db, await loadTails(db, others));
  const transcripts = await loadTranscripts(db, await saveTranscriptIds(db, tails));
  for (const tail of tails) {
    const projection =
      (await projectSession(db, tail, transcripts, config)) ||
      (await inRuns(tail.pending)) ||
      (await projectSession(db, await widen(db, tail, 0), transcripts, config));
    if (projection) projections.push(projection);
    await yieldToOthers();
  }
  return projections;
}

/** Derives the sessions, and then replaces their rows in one transaction. */
export async function projectBatch(db: Db, lease: Lease, batch: PendingSession[], config: DeriveConfig): Promise<void> {
  const kept = batch.filter((pending) => !pending.deleted);
  const projections = await projectAll(db, lease, kept, config);
  const sessionIds = batch.map(({ sessionId }) => sessionId);
  await db.transaction(async (tx) => {
    const deleted = await lockDeleted(tx, batch);
    const held = await lease.release(tx, sessionIds);
    const stillHeld = projections.filter(({ pending }) => held.has(pending.sessionId));
    await writeProjections(tx, stillHeld);
    // Records that raced a deletion.
    if (deleted.length > 0) await purgeSessions(tx, deleted);
  });
  for (const { pending, faults } of projections) {
    for (const fault of faults) log.error({ sessionId: pending.sessionId, ...fault }, "a record was set aside");
  }
}
