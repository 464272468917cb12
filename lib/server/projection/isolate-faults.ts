import { type Db, sql } from "@/lib/server/db";
import { isLasting } from "@/lib/server/db/failures";
import { insertRows } from "@/lib/server/db/rows";
import { log } from "@/lib/server/log";
import { projectBatch } from "./project-batch";
import type { DeriveConfig } from "./project-session";
import type { Lease } from "./queue/lease";
import type { PendingSession } from "./queue/pending-sessions";
import { deletePending } from "./write/replace-rows";

/** The session keeps its last rows. Without its `inputsDigest`, its next record has it derived whole again. */
async function setAside(db: Db, lease: Lease, pending: PendingSession, err: unknown): Promise<void> {
  const { sessionId } = pending;
  log.error({ err, sessionId }, "a session could not be derived");
  const fault = {
    sessionId,
    recordId: "",
    at: Date.now(),
    message: "The session could not be derived; see the server's log.",
  };
  await db.transaction(async (tx) => {
    if ((await lease.release(tx, [sessionId])).size === 0) return;
    await tx.query(deletePending([pending]));
    await tx.query(
      sql`UPDATE sessions SET projection_state = projection_state - 'inputsDigest' WHERE session_id = ${sessionId}`,
    );
    await tx.query(sql`${insertRows("faults", [fault])} ON CONFLICT DO NOTHING`);
  });
}

/** A batch that fails for good is taken apart, so that one session cannot hold up the others. */
export async function projectOrIsolate(
  db: Db,
  lease: Lease,
  batch: PendingSession[],
  config: DeriveConfig,
): Promise<void> {
  try {
    await projectBatch(db, lease, batch, config);
  } catch (error) {
    const [first, ...others] = batch;
    if (!isLasting(error) || !first) throw error;
    if (others.length === 0) return setAside(db, lease, first, error);
    for (const pending of batch) await projectOrIsolate(db, lease, [pending], config);
  }
}
