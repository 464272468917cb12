import { DAY_MS, MINUTE_MS } from "@/lib/common/time";
import type { OneTimeLink } from "@/lib/model/api/accounts";
import { type Queryable, sql } from "@/lib/server/db";
import { HAS_JOINED } from "./people";
import { hashSecret, newSecret } from "./secrets";

const KINDS = {
  "sign-in": { path: "/api/auth/link", lifetimeMs: 15 * MINUTE_MS },
  invitation: { path: "/sign-in/invitation", lifetimeMs: 7 * DAY_MS },
};
type LinkKind = keyof typeof KINDS;

export async function createLink(db: Queryable, kind: LinkKind, personId: string): Promise<OneTimeLink> {
  const code = newSecret();
  const expiresAt = new Date(Date.now() + KINDS[kind].lifetimeMs).toISOString();
  await db.query(sql`
    INSERT INTO links (hash, kind, person_id, expires_at)
    VALUES (${hashSecret(code)}, ${kind}, ${personId}, ${expiresAt})`);
  return { path: `${KINDS[kind].path}?code=${code}`, expiresAt };
}

/** The person whom a link is for. One statement finds and deletes it, so two uses cannot both succeed. */
export async function redeemLink(db: Queryable, kind: LinkKind, code: string): Promise<string | null> {
  const [link] = await db.query<{ personId: string }>(sql`
    DELETE FROM links WHERE hash = ${hashSecret(code)} AND kind = ${kind} AND expires_at > ${new Date().toISOString()}
    RETURNING person_id AS "personId"`);
  return link?.personId ?? null;
}

interface Invited {
  email: string;
  name: string;
  hasJoined: boolean;
}

/** Who an invitation is for, without using it up. */
export async function findInvited(db: Queryable, code: string): Promise<Invited | null> {
  const [person] = await db.query<Invited>(sql`
    SELECT p.email, p.name, ${HAS_JOINED} AS "hasJoined" FROM links l JOIN people p ON p.id = l.person_id
    WHERE l.hash = ${hashSecret(code)} AND l.kind = 'invitation' AND l.expires_at > ${new Date().toISOString()}`);
  return person ?? null;
}
