import type { Sharing } from "@/lib/model/api/accounts";
import { type Db, type Queryable, sql } from "@/lib/server/db";
import { forbidden, notFound } from "@/lib/server/http/api-error";
import { audit } from "./audit";
import type { Viewer } from "./viewer";

/** Only the person whose session it is can share it. An owner can also withdraw it. */
export async function readSharing(db: Queryable, viewer: Viewer, sessionId: string): Promise<Sharing> {
  const [session] = await db.query<{ shared: boolean; own: boolean }>(sql`
    SELECT shared, person_id = ${viewer.personId} AND NOT self_reported AS own
    FROM session_owners WHERE session_id = ${sessionId} AND deleted_at IS NULL`);
  if (!session) throw notFound("There is no such session.");
  return { shared: session.shared, mayChange: session.own || (session.shared && viewer.role === "owner") };
}

export function setSharing(db: Db, viewer: Viewer, sessionId: string, shared: boolean): Promise<Sharing> {
  return db.transaction(async (tx) => {
    const before = await readSharing(tx, viewer, sessionId);
    if (!before.mayChange) throw forbidden("Only the person whose session this is can share it.");
    if (before.shared === shared) return before;
    await tx.query(sql`UPDATE session_owners SET shared = ${shared} WHERE session_id = ${sessionId}`);
    await audit(tx, viewer, shared ? "session.shared" : "session.unshared", sessionId);
    return readSharing(tx, viewer, sessionId);
  });
}
