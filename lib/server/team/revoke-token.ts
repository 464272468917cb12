import { type Db, sql } from "@/lib/server/db";
import { notFound } from "@/lib/server/http/api-error";
import { audit } from "./audit";
import type { Viewer } from "./viewer";

/** A person revokes their own tokens, and an owner anyone's. */
export function revokeToken(db: Db, actor: Viewer, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [token] = await tx.query<{ name: string; scope: string; user: string | null }>(sql`
      UPDATE tokens t SET revoked_at = now()
      WHERE id = ${id} AND revoked_at IS NULL AND (${actor.role === "owner"} OR person_id = ${actor.personId})
      RETURNING name, scope, (SELECT email FROM people p WHERE p.id = t.person_id) AS "user"`);
    if (!token) throw notFound("There is no such token.");
    await audit(tx, actor, "token.revoked", token.user ?? "service", { name: token.name, scope: token.scope, id });
  });
}
