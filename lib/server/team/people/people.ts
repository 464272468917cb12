import { randomUUID } from "node:crypto";
import type { Role } from "@/lib/model/api/accounts";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import type { Person } from "@/lib/server/db/generated/client";
import { hashSecret } from "../secrets";
import type { Sender, Viewer } from "../viewer";
import { LOCAL_OWNER_ID } from "./local-owner";

const MAX_REPORTED_NAME_CHARS = 200;
const REPORTED_MARK = " (self-reported)";

const toViewer = ({ id, email, name, role }: Person): Viewer => ({ personId: id, email, name, role: role as Role });

/** Finds the person with this address, or adds them. The role and name apply only to a new person. */
export async function ensurePerson(db: Queryable, person: { email: string; name?: string; role?: Role }) {
  const id = randomUUID();
  const email = person.email.toLowerCase();
  const create = { id, email, name: person.name ?? email, role: person.role };
  // An update, though it changes nothing, makes this one statement and locks the row.
  const stored = await db.prisma.person.upsert({ where: { email }, create, update: { email } });
  return { ...toViewer(stored), added: stored.id === id };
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
  // SQL, as this is part of every request to ingest with a service token.
  await db.query(sql`
    INSERT INTO people (id, email, name, role) VALUES (${personId}, ${label}, ${label}, 'reported')
    ON CONFLICT DO NOTHING`);
  return { personId, collectorId, selfReported: true };
}

/** The id of the member whose address a self-reported person gave, if there is one. */
export const memberNamedBy = (personId: Sql): Sql => sql`(
  SELECT member.id FROM people reported JOIN people member ON member.email = replace(reported.email, ${REPORTED_MARK}, '')
  WHERE reported.id = ${personId} AND member.id <> reported.id)`;

export const CREDENTIAL_IDS = { credentials: { select: { id: true } } };

/** Whether a person, read with `CREDENTIAL_IDS`, has a way to sign in. */
export const hasJoined = ({ id, credentials }: { id: string; credentials: unknown[] }): boolean =>
  id === LOCAL_OWNER_ID || credentials.length > 0;

/** Null for someone who may not sign in: unknown, suspended, or only a self-reported name. */
export async function findViewer(db: Queryable, personId: string): Promise<Viewer | null> {
  const person = await db.prisma.person.findFirst({
    where: { id: personId, suspendedAt: null, role: { not: "reported" } },
  });
  return person && toViewer(person);
}

/** Signs a person out of every browser and voids their links. */
export async function endSignIns(db: Queryable, personId: string): Promise<void> {
  await db.prisma.browserSession.deleteMany({ where: { userId: personId } });
  await db.prisma.link.deleteMany({ where: { personId } });
}
