import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Db } from "@/lib/server/db";
import { log } from "@/lib/server/log";
import { purgeSessions } from "@/lib/server/store";
import { mergePromptSessions } from "./load/prompt-sessions";
import { saveTranscriptIds } from "./load/related-sessions";
import { loadTails } from "./load/session-tail";
import { type DeriveConfig, type Projection, projectSession } from "./project-session";
import type { Lease } from "./queue/lease";
import { lockDeleted, type PendingSession } from "./queue/pending-sessions";
import { writeProjections } from "./write/replace-rows";

async function projectAll(db: Db, batch: PendingSession[], config: DeriveConfig): Promise<Projection[]> {
  const tails = await mergePromptSessions(db, await loadTails(db, batch));
  const related = await saveTranscriptIds(db, tails);
  const projections: Projection[] = [];
  for (const tail of tails) {
    projections.push(await projectSession(db, tail, related.get(tail.pending.sessionId) ?? [], config));
    await yieldToOthers();
  }
  return projections;
}

/** Derives the sessions, and then replaces their rows in one transaction. */
export async function projectBatch(db: Db, lease: Lease, batch: PendingSession[], config: DeriveConfig): Promise<void> {
  const kept = batch.filter((pending) => !pending.deleted);
  const projections = await projectAll(db, kept, config);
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
