import { z } from "zod";
import type { CollectorRow } from "@/lib/model/api/collector";
import type { PageQuery } from "@/lib/model/api/page";
import { columns, computed, empty, type Queryable, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import type { Viewer } from "..";
import { loadClientStates } from "./client-state";

/** Where a collector's token was not noted, this is what holds of every token that it could have used. */
const TOKEN = sql`
  SELECT CASE WHEN count(*) = 1 THEN min(name) END AS name,
    every(revoked_at IS NOT NULL) AS all_revoked, every(revoked_at IS NULL) AS none_revoked
  FROM tokens t
  WHERE t.id = c.token_id OR (c.token_id IS NULL AND t.scope = 'ingest'
    AND (t.person_id = c.person_id OR (t.person_id IS NULL AND p.role = 'reported'))
    AND c.last_contact_at BETWEEN t.created_at AND coalesce(t.revoked_at, 'infinity'))`;

const STATE = sql`CASE
  WHEN token.all_revoked THEN 'revoked'
  WHEN p.suspended_at IS NOT NULL THEN 'suspended'
  WHEN token.none_revoked THEN 'active' END`;

/** A member's own collectors, and everyone's for the others. Ordered by person, since each heartbeat moves the time. */
export async function listCollectors(db: Queryable, viewer: Viewer, { limit, cursor }: PageQuery) {
  const after = decodeCursor(cursor, z.tuple([z.string(), z.string()]));
  const rows = await db.query(sql`
    SELECT ${columns("collectors c", "id", "personId", "version", "machine", "osUser AS user", "lastContactAt")},
      ${columns("collectors c", "backlog", "dropped", "setAside")}, ${columns("people p", "email AS person")},
      ${computed<Pick<CollectorRow, "name" | "state">>({ name: sql`token.name`, state: STATE })}
    FROM collectors c JOIN people p ON p.id = c.person_id, LATERAL (${TOKEN}) token
    WHERE (${viewer.role !== "member"} OR c.person_id = ${viewer.personId})
      ${after ? sql`AND (p.email, c.id) > (${after[0]}, ${after[1]})` : empty}
    ORDER BY p.email, c.id LIMIT ${limit + 1}`);
  const clientOf = await loadClientStates(db, [...new Set(rows.map(({ personId }) => personId))]);
  const collectors = rows.map((row) => ({ ...row, ...clientOf(row), lastContactAt: row.lastContactAt.toISOString() }));
  return toPage(collectors, limit, (collector) => [collector.person, collector.id]);
}
