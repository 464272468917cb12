import type { Invitation, OneTimeLink, PersonChange } from "@/lib/model/api/accounts";
import { resolveName } from "@/lib/model/names";
import { columns, type Db, type Queryable, sql } from "@/lib/server/db";
import { ApiError, badRequest, notFound } from "@/lib/server/http/api-error";
import { listKnownNames } from "@/lib/server/reads/known-names";
import { audit } from "../audit";
import { createLink } from "../sign-in/links";
import { movePerson } from "../teams/memberships";
import type { Viewer } from "../viewer";
import { LOCAL_OWNER_ID } from "./local-owner";
import { CREDENTIAL_IDS, endSignIns, ensurePerson, hasJoined } from "./people";

const ALREADY_JOINED =
  "has already joined. To replace their password, choose Manage → Reset password, or send `reset: true`.";
const NOT_JOINED = "has not joined yet, so there is no password to reset. Invite them.";

/** Adds the person if new, and replaces any earlier link. Whoever holds the link can take the account over. */
export function invite(db: Db, actor: Viewer, { email, role, reset = false }: Invitation): Promise<OneTimeLink> {
  return db.transaction(async (tx) => {
    const person = await ensurePerson(tx, { email, role });
    const stored = await tx.prisma.person.findFirstOrThrow({ where: { id: person.personId }, include: CREDENTIAL_IDS });
    if (stored.suspendedAt) throw badRequest(`${email} is suspended. Restore them first.`);
    if (hasJoined(stored) !== reset)
      throw new ApiError(409, "conflict", `${email} ${reset ? NOT_JOINED : ALREADY_JOINED}`);
    if (role && role !== person.role)
      throw new ApiError(409, "conflict", `${email} is already here as ${person.role}. Change their role in the list.`);
    await tx.prisma.link.deleteMany({ where: { personId: person.personId, kind: "invitation" } });
    await audit(tx, actor, reset ? "password.reset" : "person.invited", email, { role: person.role });
    return createLink(tx, "invitation", person.personId);
  });
}

async function releaseOldAddress(tx: Queryable, personId: string, email: string): Promise<void> {
  if (await tx.prisma.person.findUnique({ where: { email } }))
    throw new ApiError(409, "conflict", `Someone else has the address ${email}.`);
  // Both were given to whoever holds the old address.
  await tx.prisma.credential.deleteMany({ where: { userId: personId, providerId: { not: "credential" } } });
  await tx.prisma.link.deleteMany({ where: { personId } });
}

export function changePerson(db: Db, actor: Viewer, personId: string, change: PersonChange): Promise<void> {
  const { team, teamFrom, ...account } = change;
  const { email, name, role, suspended } = account;
  const from = teamFrom ? new Date(teamFrom) : undefined;
  if (from && from > new Date()) throw badRequest("A move cannot begin in the future.");
  // A name given with a service token has no account, but its use can belong to a team.
  const hasAccount = Object.keys(account).length > 0 ? sql`role <> 'reported'` : sql`TRUE`;
  if (personId === LOCAL_OWNER_ID && (suspended || (role && role !== "owner"))) {
    throw badRequest("The first owner holds the server's own token, and stays an owner.");
  }
  if (personId === actor.personId && suspended) throw badRequest("You cannot suspend yourself.");
  return db.transaction(async (tx) => {
    const [before] = await tx.query(sql`
      SELECT ${columns("people", "email")} FROM people WHERE id = ${personId} AND ${hasAccount} FOR UPDATE`);
    if (!before) throw notFound("There is no such person.");
    if (email && email !== before.email) await releaseOldAddress(tx, personId, email);
    const updatedAt = new Date();
    const suspendedAt = suspended === undefined ? undefined : suspended ? updatedAt : null;
    await tx.prisma.person.update({ where: { id: personId }, data: { email, name, role, suspendedAt, updatedAt } });
    if (suspended) await endSignIns(tx, personId);
    if (team !== undefined) {
      const spelt = team && (resolveName("team", team, await listKnownNames(tx, "team")) ?? team);
      await movePerson(tx, personId, { team: spelt, source: "owner", from });
    }
    await audit(tx, actor, "person.changed", before.email, change);
  });
}
