import { type Db, type Queryable, raw, sql } from "@/lib/server/db";
import { badRequest, notFound } from "@/lib/server/http/api-error";
import { audit, LOCAL_OWNER_ID, type Viewer } from "@/lib/server/team";
import { pseudonymOf } from "./pseudonym";
import { removeSession } from "./remove-session";

/** Every table, other than a session's, with rows that belong to one person. */
export const PERSON_TABLES = [
  "tokens",
  "links",
  "browser_sessions",
  "credentials",
  "collectors",
  "alerts",
  "team_memberships",
];

/** The entries stay, so that a deletion hides no action, but no longer say who the person was. */
async function pseudonymiseAudit(tx: Queryable, personId: string, email: string, pseudonym: string): Promise<void> {
  await tx.prisma.auditEntry.updateMany({ where: { actorId: personId }, data: { actor: pseudonym } });
  await tx.query(sql`
    WITH RECURSIVE addresses (email) AS (
      SELECT ${email}::text
      UNION SELECT target FROM audit_entries, addresses WHERE action = 'person.changed' AND detail ->> 'email' = email
    )
    UPDATE audit_entries SET target = ${pseudonym}, detail = detail - 'email' - 'name'
    WHERE target IN (SELECT email FROM addresses EXCEPT SELECT email FROM people)`);
}

/** One short transaction for each session. The person goes last, so that an interrupted deletion can be repeated. */
export async function deletePerson(db: Db, actor: Viewer, personId: string): Promise<void> {
  if (personId === LOCAL_OWNER_ID) throw badRequest("The first owner holds the server's own token, and stays.");
  if (personId === actor.personId) throw badRequest("You cannot delete yourself. Ask another owner.");
  // Suspended first, so that their collectors add nothing meanwhile.
  const [person] = await db.prisma.person.updateManyAndReturn({
    where: { id: personId },
    data: { suspendedAt: new Date() },
  });
  if (!person) throw notFound("There is no such person.");

  const theirs = () =>
    db.prisma.sessionOwner.findMany({ where: { personId, deletedAt: null }, select: { sessionId: true } });
  let sessions = 0;
  for (let left = await theirs(); left.length > 0; left = await theirs()) {
    for (const { sessionId } of left) await db.transaction((tx) => removeSession(tx, sessionId, null));
    sessions += left.length;
  }

  // A self-reported tombstone is nobody's, so a later import counts its records as known instead of being refused.
  await db.prisma.sessionOwner.updateMany({
    where: { personId, deletedAt: { not: null } },
    data: { personId: "", selfReported: true, figuresExpiredThrough: null },
  });
  await db.transaction(async (tx) => {
    for (const table of PERSON_TABLES) await tx.query(sql`DELETE FROM ${raw(table)} WHERE person_id = ${personId}`);
    // A status line can report from a session of which nothing else was recorded.
    await tx.prisma.limitReading.deleteMany({ where: { personId } });
    await tx.prisma.person.deleteMany({ where: { id: personId } });
    const pseudonym = pseudonymOf(personId);
    await pseudonymiseAudit(tx, personId, person.email, pseudonym);
    await audit(tx, actor, "person.deleted", pseudonym, { sessions });
  });
}
