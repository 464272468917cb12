// Left to itself, the planner takes matches to be spread evenly over time. For a project or a tool that was last used
// weeks ago it then walks through every later record. So the walk by time is bounded, and the rest is sought otherwise.
import { z } from "zod";
import { filterValueSchema } from "@/lib/model/api/filters";
import { columns, computed, empty, type Queryable, type RowOf, type Sql, sql } from "@/lib/server/db";
import { whereFilters } from "../filters";
import type { EventScope } from "./event-scope";

const KEY = columns("records r", "sessionId", "id", "at", "name AS event", "tool", "lineBytes AS bytes");
/** What is known of an event without opening its payload. `bytes` is null once that has expired. */
export type EventKey = RowOf<typeof KEY>;

export const positionSchema = z.tuple([z.iso.datetime().pipe(z.coerce.date()), filterValueSchema, filterValueSchema]);
export type Position = z.infer<typeof positionSchema>;
export const positionOf = ({ at, sessionId, id }: EventKey): Position => [at, sessionId, id];

const NEWEST_FIRST = sql`ORDER BY r.at DESC, r.session_id DESC, r.id DESC`;
const WALKED_PER_EVENT = 40;
const FIRST_SESSIONS = 4;

/** OFFSET keeps the order out of the subquery, so that its index is chosen for the filter. */
const seek = (db: Queryable, where: Sql, limit: number): Promise<EventKey[]> =>
  db.query(sql`SELECT ${KEY} FROM (SELECT * FROM records r WHERE ${where} OFFSET 0) r ${NEWEST_FIRST} LIMIT ${limit}`);

/** The scope's sessions that have records before `end`, the latest first. Chunks tell even before a session is derived. */
function sessionsBefore(db: Queryable, { from }: EventScope, inSessions: Sql, end: Date) {
  return db.query(sql`
    SELECT ${columns("session_owners o", "sessionId")}, ${computed<{ lastAt: Date }>({ lastAt: sql`latest.last_at` })}
    FROM session_owners o, LATERAL (
      SELECT last_at FROM chunks c WHERE c.session_id = o.session_id AND first_at < ${end}
        ${from ? sql`AND last_at >= ${new Date(from)}` : empty} ORDER BY last_at DESC LIMIT 1) latest
    WHERE ${inSessions} ORDER BY latest.last_at DESC`);
}

/** Reads ever more sessions at a time, until none that is left can hold a newer event. */
async function seekBefore(db: Queryable, scope: EventScope, where: Sql, end: Date, limit: number): Promise<EventKey[]> {
  const older = sql`${where} AND r.at < ${end}`;
  if (!scope.inSessions) return seek(db, older, limit);
  const sessions = await sessionsBefore(db, scope, scope.inSessions(sql`o.session_id`), end);
  let found: EventKey[] = [];
  for (
    let count = FIRST_SESSIONS;
    sessions[0] && sessions[0].lastAt >= (found[limit - 1]?.at ?? -Infinity);
    count *= 4
  ) {
    const ids = sessions.splice(0, count).map(({ sessionId }) => sessionId);
    found = [...found, ...(await seek(db, sql`${older} AND r.session_id = ANY(${ids})`, limit))]
      .sort((a, b) => Number(b.at) - Number(a.at) || compareBytes(b.sessionId, a.sessionId))
      .slice(0, limit);
  }
  return found;
}

/** As the collation "C" orders ids. */
const compareBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** Newest first. */
export async function listEventKeys(
  db: Queryable,
  scope: EventScope,
  before: Position | null,
  limit: number,
): Promise<EventKey[]> {
  const inPeriod = sql`${whereFilters({ from: scope.from, to: scope.to }, { alias: "r" })}
    ${before ? sql`AND (r.at, r.session_id, r.id) < (${before[0]}, ${before[1]}, ${before[2]})` : empty}`;
  const isWanted = sql`r.source = 'hook' AND ${scope.where}`;
  const [edge] = await db.query(sql`
    SELECT ${columns("records r", "at")} FROM records r WHERE ${inPeriod}
    ORDER BY r.at DESC OFFSET ${limit * WALKED_PER_EVENT} LIMIT 1`);
  // Within CASE, the sessions are looked up in a hash table. A join would scan them all for each record.
  const recent = await db.query(sql`
    SELECT ${KEY} FROM records r WHERE ${inPeriod} ${edge ? sql`AND r.at >= ${edge.at}` : empty}
      AND CASE WHEN ${scope.inSessions?.(sql`r.session_id`) ?? sql`TRUE`} THEN ${isWanted} END
    ${NEWEST_FIRST} LIMIT ${limit}`);
  if (!edge || recent.length === limit) return recent;
  const where = sql`${inPeriod} AND ${isWanted}`;
  return [...recent, ...(await seekBefore(db, scope, where, edge.at, limit - recent.length))];
}
