import { type Db, type Queryable, sql } from "@/lib/server/db";
import { notFound } from "@/lib/server/http/api-error";
import { purgeSessions } from "@/lib/server/store";
import { audit, type Viewer } from "@/lib/server/team";
import { releaseForks } from "./release-forks";

/**
 * Leaves only a tombstone, for which ingest drops whatever arrives. With `expiredThrough` it drops only records up to
 * that time, so that an expired session is recorded again if someone resumes it. False if there was nothing to remove.
 */
export async function removeSession(tx: Queryable, sessionId: string, expiredThrough: Date | null): Promise<boolean> {
  const marked = await tx.query(sql`
    UPDATE session_owners SET deleted_at = now(), figures_expired_through = ${expiredThrough}, shared = false
    WHERE session_id = ${sessionId} AND deleted_at IS NULL RETURNING session_id`);
  if (marked.length === 0) return false;
  await releaseForks(tx, sessionId);
  await purgeSessions(tx, [sessionId]);
  return true;
}

export function deleteSession(db: Db, actor: Viewer, sessionId: string): Promise<void> {
  return db.transaction(async (tx) => {
    if (!(await removeSession(tx, sessionId, null))) throw notFound("There is no such session.");
    await audit(tx, actor, "session.deleted", sessionId);
  });
}
