import type { Sharing } from "@/lib/model/api/accounts";
import type { Db, Queryable } from "@/lib/server/db";
import { forbidden, notFound } from "@/lib/server/http/api-error";
import { audit } from "./audit";
import type { Viewer } from "./viewer";

/** Only the person whose session it is can share it. An owner can also withdraw it. */
export async function readSharing(db: Queryable, viewer: Viewer, sessionId: string): Promise<Sharing> {
  const session = await db.prisma.sessionOwner.findFirst({ where: { sessionId, deletedAt: null } });
  if (!session) throw notFound("There is no such session.");
  const isOwn = session.personId === viewer.personId && !session.selfReported;
  return { shared: session.shared, mayChange: isOwn || (session.shared && viewer.role === "owner") };
}

export function setSharing(db: Db, viewer: Viewer, sessionId: string, shared: boolean): Promise<Sharing> {
  return db.transaction(async (tx) => {
    const before = await readSharing(tx, viewer, sessionId);
    if (!before.mayChange) throw forbidden("Only the person whose session this is can share it.");
    if (before.shared === shared) return before;
    await tx.prisma.sessionOwner.update({ where: { sessionId }, data: { shared } });
    await audit(tx, viewer, shared ? "session.shared" : "session.unshared", sessionId);
    return readSharing(tx, viewer, sessionId);
  });
}
