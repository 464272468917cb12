import { DAY_MS, MINUTE_MS } from "@/lib/common/time";
import type { OneTimeLink } from "@/lib/model/api/accounts";
import type { Queryable } from "@/lib/server/db";
import { CREDENTIAL_IDS, hasJoined } from "../people/people";
import { hashSecret, newSecret } from "../secrets";

const KINDS = {
  "sign-in": { path: "/api/auth/link", lifetimeMs: 15 * MINUTE_MS },
  invitation: { path: "/sign-in/invitation", lifetimeMs: 7 * DAY_MS },
};
type LinkKind = keyof typeof KINDS;

export async function createLink(db: Queryable, kind: LinkKind, personId: string): Promise<OneTimeLink> {
  const code = newSecret();
  const expiresAt = new Date(Date.now() + KINDS[kind].lifetimeMs);
  await db.prisma.link.create({ data: { hash: hashSecret(code), kind, personId, expiresAt } });
  return { path: `${KINDS[kind].path}?code=${code}`, expiresAt: expiresAt.toISOString() };
}

const valid = (kind: LinkKind, code: string) => ({ hash: hashSecret(code), kind, expiresAt: { gt: new Date() } });

/** The person whom a link is for. Of two uses at once, only the one that deletes it succeeds. */
export async function redeemLink(db: Queryable, kind: LinkKind, code: string): Promise<string | null> {
  const where = valid(kind, code);
  const link = await db.prisma.link.findFirst({ where });
  return link && (await db.prisma.link.deleteMany({ where })).count > 0 ? link.personId : null;
}

interface Invited {
  email: string;
  name: string;
  hasJoined: boolean;
}

/** Who an invitation is for, without using it up. */
export async function findInvited(db: Queryable, code: string): Promise<Invited | null> {
  const person = await db.prisma.person.findFirst({
    where: { links: { some: valid("invitation", code) } },
    include: CREDENTIAL_IDS,
  });
  return person && { email: person.email, name: person.name, hasJoined: hasJoined(person) };
}
