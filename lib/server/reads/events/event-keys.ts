import { z } from "zod";
import type { EventsQuery } from "@/lib/model/api/events";
import { type Filters, filtersSchema, filterValueSchema } from "@/lib/model/api/filters";
import { columns, empty, type Queryable, type RowOf, type Sql, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { equalsFilter, overlapsFilter, whereFilters } from "../filters";
import { BRANCHES, whereSessions } from "../sessions/where-sessions";

const KEY = columns("records r", "sessionId", "id", "at", "name AS event", "tool", "lineBytes AS bytes");
/** What is known of an event without opening its payload. `bytes` is null once that has expired. */
export type EventKey = RowOf<typeof KEY>;

export const positionSchema = z.tuple([z.iso.datetime().pipe(z.coerce.date()), filterValueSchema, filterValueSchema]);
export type Position = z.infer<typeof positionSchema>;
export const positionOf = ({ at, sessionId, id }: EventKey): Position => [at, sessionId, id];

export type EventFilters = Filters & Partial<Pick<EventsQuery, "event" | "tool" | "expired">>;

/** Records have no project or person of their own. Materialised for Citus, as in `mayRead`. */
function inChosenSessions({ from, to, tz: _tz, session: _session, ...chosen }: Filters): Sql {
  if (!Object.entries(chosen).some(([name, value]) => name in filtersSchema.shape && value)) return empty;
  const { branch, team, ...others } = chosen;
  return sql`AND r.session_id IN (
    WITH chosen AS MATERIALIZED (
      SELECT session_id FROM sessions s
      WHERE ${whereFilters(others, { alias: "s" })} ${overlapsFilter(BRANCHES, branch)}
        ${team ? sql`AND ${whereSessions({ team, from, to })}` : empty}
    ) SELECT session_id FROM chosen)`;
}

/** A condition on `records r`. */
export function whereEvents(viewer: Viewer, filters: EventFilters): Sql {
  const { from, to, team, session, event, tool, expired } = filters;
  return sql`r.source = 'hook' AND ${whereFilters({ from, to, team }, { alias: "r" })}
    ${equalsFilter(sql`r.session_id`, session)} ${equalsFilter(sql`r.name`, event)} ${equalsFilter(sql`r.tool`, tool)}
    ${expired ? empty : sql`AND r.group_id IS NOT NULL`}
    ${inChosenSessions(filters)} AND ${mayRead(viewer, sql`r.session_id`)}`;
}

/** Newest first. */
export function listEventKeys(db: Queryable, where: Sql, before: Position | null, limit: number): Promise<EventKey[]> {
  const older = before && sql`AND (r.at, r.session_id, r.id) < (${before[0]}, ${before[1]}, ${before[2]})`;
  return db.query(sql`
    SELECT ${KEY} FROM records r WHERE ${where} ${older ?? empty}
    ORDER BY r.at DESC, r.session_id DESC, r.id DESC LIMIT ${limit}`);
}
