import { columns, orNull, type Queryable, type RowOf, sql } from "@/lib/server/db";

const SESSION = sql`${columns("session_owners o", "sessionId", "personId")},
  ${orNull(columns("sessions s", "title AS sessionTitle", "project", "clientVersion", "resumes", "copiedThrough"))}, ${orNull(columns("people p", "name AS person"))}`;
export type EventSession = RowOf<typeof SESSION>;

/** By id. An event can be read before its session has been derived. */
export async function sessionsOf(db: Queryable, events: { sessionId: string }[]): Promise<Map<string, EventSession>> {
  const rows = await db.query(sql`
    SELECT ${SESSION} FROM session_owners o
    LEFT JOIN sessions s ON s.session_id = o.session_id LEFT JOIN people p ON p.id = o.person_id
    WHERE o.session_id = ANY (${[...new Set(events.map(({ sessionId }) => sessionId))]})`);
  return new Map(rows.map((row) => [row.sessionId, row]));
}
