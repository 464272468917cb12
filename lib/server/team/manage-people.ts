import type { Invitation, OneTimeLink, PersonChange } from "@/lib/model/api/accounts";
import { type Db, type Queryable, sql } from "@/lib/server/db";
import { ApiError, badRequest, notFound } from "@/lib/server/http/api-error";
import { audit } from "./audit";
import { createLink } from "./links";
import { LOCAL_OWNER_ID } from "./local-owner";
import { endSignIns, ensurePerson, findViewer, HAS_JOINED } from "./people";
import type { Viewer } from "./viewer";

const ALREADY_JOINED =
  "has already joined. To replace their password, choose Manage → Reset password, or send `reset: true`.";
const NOT_JOINED = "has not joined yet, so there is no password to reset. Invite them.";

/** Adds the person if new, and replaces any earlier link. Whoever holds the link can take the account over. */
export function invite(db: Db, actor: Viewer, { email, role, reset = false }: Invitation): Promise<OneTimeLink> {
  return db.transaction(async (tx) => {
    const person = await ensurePerson(tx, { email, role });
    if (!(await findViewer(tx, person.personId))) throw badRequest(`${email} is suspended. Restore them first.`);
    const hasJoined =
      (await tx.query(sql`SELECT 1 FROM people p WHERE id = ${person.personId} AND ${HAS_JOINED}`)).length > 0;
    if (hasJoined !== reset) throw new ApiError(409, "conflict", `${email} ${hasJoined ? ALREADY_JOINED : NOT_JOINED}`);
    if (role && role !== person.role)
      throw new ApiError(409, "conflict", `${email} is already here as ${person.role}. Change their role in the list.`);
    await tx.query(sql`DELETE FROM links WHERE person_id = ${person.personId} AND kind = 'invitation'`);
    await audit(tx, actor, reset ? "password.reset" : "person.invited", email, { role: person.role });
    return createLink(tx, "invitation", person.personId);
  });
}

async function releaseOldAddress(tx: Queryable, personId: string, email: string): Promise<void> {
  const taken = await tx.query(sql`SELECT 1 FROM people WHERE email = ${email}`);
  if (taken.length > 0) throw new ApiError(409, "conflict", `Someone else has the address ${email}.`);
  // Both were given to whoever holds the old address.
  await tx.query(sql`DELETE FROM credentials WHERE person_id = ${personId} AND provider_id <> 'credential'`);
  await tx.query(sql`DELETE FROM links WHERE person_id = ${personId}`);
}

export function changePerson(db: Db, actor: Viewer, personId: string, change: PersonChange): Promise<void> {
  const { email = null, name = null, role = null, suspended = null } = change;
  if (personId === LOCAL_OWNER_ID && (suspended || (role && role !== "owner"))) {
    throw badRequest("The first owner holds the server's own token, and stays an owner.");
  }
  if (personId === actor.personId && suspended) throw badRequest("You cannot suspend yourself.");
  return db.transaction(async (tx) => {
    const [before] = await tx.query<{ email: string }>(sql`
      SELECT email FROM people WHERE id = ${personId} AND role <> 'reported' FOR UPDATE`);
    if (!before) throw notFound("There is no such person.");
    if (email && email !== before.email) await releaseOldAddress(tx, personId, email);
    await tx.query(sql`
      UPDATE people SET email = coalesce(${email}, email), name = coalesce(${name}, name), role = coalesce(${role}, role),
        suspended_at = ${suspended === null ? sql`suspended_at` : suspended ? new Date() : null},
        updated_at = now()
      WHERE id = ${personId}`);
    if (suspended) await endSignIns(tx, personId);
    await audit(tx, actor, "person.changed", before.email, change);
  });
}
