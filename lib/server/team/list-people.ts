import { z } from "zod";
import type { PersonRow } from "@/lib/model/api/accounts";
import type { Page, PageQuery } from "@/lib/model/api/page";
import { type Queryable, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { HAS_JOINED, LOCAL_OWNER_ID } from ".";

export async function listPeople(db: Queryable, { limit, cursor }: PageQuery): Promise<Page<PersonRow>> {
  const rows = await db.query<PersonRow>(sql`
    SELECT id, email, name, role, id = ${LOCAL_OWNER_ID} AS "holdsServer",
      CASE
        WHEN suspended_at IS NOT NULL THEN 'suspended'
        WHEN ${HAS_JOINED} THEN 'active'
        WHEN id IN (SELECT person_id FROM links WHERE kind = 'invitation' AND expires_at > now()) THEN 'invited'
        ELSE 'added'
      END AS state
    FROM people p WHERE email > ${decodeCursor(cursor, z.string()) ?? ""}
    ORDER BY email LIMIT ${limit + 1}`);
  return toPage(rows, limit, (person) => person.email);
}
