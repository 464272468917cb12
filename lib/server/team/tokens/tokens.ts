import { randomUUID } from "node:crypto";
import type { CreatedToken, Scope } from "@/lib/model/api/accounts";
import { coalesce, columns, computed, type Queryable, sql } from "@/lib/server/db";
import { hashSecret, newSecret } from "../secrets";
import type { Viewer } from "../viewer";

/** Lets people and secret scanners recognise a token. */
const TOKEN_PREFIX = "hsk_";

export interface TokenHolder {
  scope: Scope;
  tokenId: string;
  tokenName: string;
  /** Null for a service token. */
  viewer: Viewer | null;
}

export async function createToken(
  db: Queryable,
  { personId, scope, name }: { personId: string | null; scope: Scope; name: string },
): Promise<CreatedToken> {
  const created = { id: randomUUID(), token: TOKEN_PREFIX + newSecret() };
  await db.prisma.token.create({ data: { id: created.id, hash: hashSecret(created.token), personId, scope, name } });
  return created;
}

/** The tokens in force that a person may list and revoke: their own, and for an owner everyone's. */
export const tokensManagedBy = ({ role, personId }: Viewer) => ({
  revokedAt: null,
  personId: role === "owner" ? undefined : personId,
});

const HOLDER = sql`${columns("tokens t", "id AS tokenId", "hash", "scope", "name AS tokenName")},
  ${computed<{ notesUse: boolean; viewer: Viewer | null }>({
    notesUse: sql`coalesce(t.last_used_at < now() - interval '10 minutes', true)
      AND current_setting('transaction_read_only') = 'off'`,
    viewer: sql`CASE WHEN p.id IS NOT NULL
      THEN json_build_object('personId', p.id, 'email', p.email, 'name', p.name, 'role', p.role) END`,
  })}`;

/** SQL, as every request to ingest comes through here. */
const queryHolders = coalesce((db, hashes: string[]) =>
  db.query(sql`
    SELECT ${HOLDER}
    FROM tokens t LEFT JOIN people p ON p.id = t.person_id AND p.suspended_at IS NULL
    WHERE t.hash = ANY(${hashes}) AND t.revoked_at IS NULL AND (t.person_id IS NULL OR p.id IS NOT NULL)`),
);

/** One indexed query and no cache, so that a revocation holds at once in every process. */
export async function findTokenHolder(db: Queryable, token: string): Promise<TokenHolder | null> {
  const hash = hashSecret(token);
  const row = (await queryHolders(db, hash)).find((holder) => holder.hash === hash);
  if (!row) return null;
  if (row.notesUse) await db.query(sql`UPDATE tokens SET last_used_at = now() WHERE id = ${row.tokenId}`);
  return { scope: row.scope, tokenId: row.tokenId, tokenName: row.tokenName, viewer: row.viewer };
}
