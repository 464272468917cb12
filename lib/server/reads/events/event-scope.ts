import type { EventsQuery } from "@/lib/model/api/events";
import { type Filters, filtersSchema } from "@/lib/model/api/filters";
import { empty, type Sql, sql } from "@/lib/server/db";
import { mayRead, readsAll, type Viewer } from "@/lib/server/team";
import { equalsFilter, overlapsFilter, whereFilters } from "../filters";
import { BRANCHES, whereSessions } from "../sessions/where-sessions";

export type EventFilters = Filters & Partial<Pick<EventsQuery, "event" | "tool" | "expired">>;

/** Which hook events are wanted. */
export interface EventScope {
  from?: string;
  to?: string;
  /** A condition on `records r`. */
  where: Sql;
  /** A condition on a session's id. Absent where every session will do. */
  inSessions?: (sessionId: Sql) => Sql;
}

/** Records have no project or person of their own. Materialised for Citus, as in `mayRead`. */
function chosenSessions({ from, to, tz: _tz, session: _session, ...chosen }: Filters): Sql | undefined {
  if (!Object.entries(chosen).some(([name, value]) => name in filtersSchema.shape && value)) return undefined;
  const { branch, team, ...others } = chosen;
  return sql`
    WITH chosen AS MATERIALIZED (
      SELECT session_id FROM sessions s
      WHERE ${whereFilters(others, { alias: "s" })} ${overlapsFilter(BRANCHES, branch)}
        ${team ? sql`AND ${whereSessions({ team, from, to })}` : empty}
    ) SELECT session_id FROM chosen`;
}

export function eventScope(viewer: Viewer, filters: EventFilters): EventScope {
  const { from, to, team, session, event, tool, expired } = filters;
  const chosen = chosenSessions(filters);
  const where = sql`${whereFilters({ team, session }, { alias: "r" })}
    ${equalsFilter(sql`r.name`, event)} ${equalsFilter(sql`r.tool`, tool)}
    ${expired ? empty : sql`AND r.group_id IS NOT NULL`}`;
  if (!chosen && readsAll(viewer)) return { from, to, where };
  const inSessions = (id: Sql) =>
    sql`${mayRead(viewer, id)} ${equalsFilter(id, session)} ${chosen ? sql`AND ${id} IN (${chosen})` : empty}`;
  return { from, to, where, inSessions };
}
