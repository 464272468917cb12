import { randomUUID } from "node:crypto";
import type { Role } from "@/lib/model/api/accounts";
import { type Queryable, queryOne, type Sql, sql } from "@/lib/server/db";
import { LOCAL_OWNER_ID } from "./local-owner";
import { hashSecret } from "./secrets";
import type { Sender, Viewer } from "./viewer";

const MAX_REPORTED_NAME_CHARS = 200;
const REPORTED_MARK = " (self-reported)";

/** Finds the person with this address, or adds them. The role and name apply only to a new person. */
export async function ensurePerson(
  db: Queryable,
  person: { email: string; name?: string; role?: Role },
): Promise<Viewer & { added: boolean }> {
  const id = randomUUID();
  const email = person.email.toLowerCase();
  const row = await queryOne<Viewer>(
    db,
    sql`
    INSERT INTO people (id, email, name, role)
    VALUES (${id}, ${email}, ${person.name ?? email}, ${person.role ?? "member"})
    ON CONFLICT (email) DO UPDATE SET email = excluded.email
    RETURNING id AS "personId", email, name, role`,
  );
  return { ...row, added: row.personId === id };
}

/**
 * The sender for a name given with a service token. It is a person of its own, apart from any member with that
 * address, and its label carries the mark wherever it is shown.
 */
export async function reportedSender(db: Queryable, name: string, collectorId: string | null): Promise<Sender> {
  const cleaned = name
    .trim()
    .slice(0, MAX_REPORTED_NAME_CHARS)
    .toWellFormed()
    .replace(/\p{Cc}/gu, "");
  const label = cleaned.toLowerCase() + REPORTED_MARK;
  const personId = `reported-${hashSecret(label).slice(0, 32)}`;
  await db.query(sql`
    INSERT INTO people (id, email, name, role) VALUES (${personId}, ${label}, ${label}, 'reported')
    ON CONFLICT DO NOTHING`);
  return { personId, collectorId, selfReported: true };
}

/** The id of the member whose address a self-reported person gave, if there is one. */
export const memberNamedBy = (personId: Sql): Sql => sql`(
  SELECT member.id FROM people reported JOIN people member ON member.email = replace(reported.email, ${REPORTED_MARK}, '')
  WHERE reported.id = ${personId} AND member.id <> reported.id)`;

/** Whether the person in a row of `people p` has a way to sign in. */
export const HAS_JOINED = sql`(p.id = ${LOCAL_OWNER_ID} OR p.id IN (SELECT person_id FROM credentials))`;

/** Null for someone who may not sign in: unknown, suspended, or only a self-reported name. */
export async function findViewer(db: Queryable, personId: string): Promise<Viewer | null> {
  const [viewer] = await db.query<Viewer>(sql`
    SELECT id AS "personId", email, name, role FROM people
    WHERE id = ${personId} AND suspended_at IS NULL AND role <> 'reported'`);
  return viewer ?? null;
}

/** Signs a person out of every browser and voids their links. */
export async function endSignIns(db: Queryable, personId: string): Promise<void> {
  await db.query(sql`DELETE FROM browser_sessions WHERE person_id = ${personId}`);
  await db.query(sql`DELETE FROM links WHERE person_id = ${personId}`);
}
