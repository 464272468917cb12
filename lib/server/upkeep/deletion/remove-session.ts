import type { Db, Queryable } from "@/lib/server/db";
import { notFound } from "@/lib/server/http/api-error";
import { purgeSessions } from "@/lib/server/store";
import { audit, type Viewer } from "@/lib/server/team";
import { releaseForks } from "./release-forks";

/**
 * Leaves only a tombstone, for which ingest drops whatever arrives. With `expiredThrough` it drops only records up to
 * that time, so that an expired session is recorded again if someone resumes it. False if there was nothing to remove.
 */
export async function removeSession(tx: Queryable, sessionId: string, expiredThrough: Date | null): Promise<boolean> {
  const marked = await tx.prisma.sessionOwner.updateMany({
    where: { sessionId, deletedAt: null },
    data: { deletedAt: new Date(), figuresExpiredThrough: expiredThrough, shared: false },
  });
  if (marked.count === 0) return false;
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
