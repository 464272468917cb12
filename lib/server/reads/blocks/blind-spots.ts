import { DAY_MS } from "@/lib/common/time";
import type { BlindSpots } from "@/lib/model/api/blocks";
import type { Filters } from "@/lib/model/api/filters";
import { type Queryable, queryOne, sql } from "@/lib/server/db";
import { equalsFilter, whereFilters } from "../filters";
import { GAP_CONDITIONS, SESSIONS_WITH_SETTINGS } from "../sessions/gaps";
import { whereSessions } from "../sessions/where-sessions";

/** A collector speaks only while Claude Code is in use, so a weekend's silence means nothing. */
const SILENT_MS = 3 * DAY_MS;

const GAP_COUNTS = Object.entries(GAP_CONDITIONS).map(
  ([gap, condition]) => sql`count(*) FILTER (WHERE ${condition}) AS ${sql.raw(`"${gap}"`)}`,
);

/** Why the lack of a block may not mean that nothing was blocked, or that nothing should have been. */
export function getBlindSpots(db: Queryable, filters: Filters, now: Date): Promise<BlindSpots> {
  return queryOne(
    db,
    sql`
    SELECT * FROM (
      SELECT count(*) AS sessions, ${sql.join(GAP_COUNTS, ", ")} FROM ${SESSIONS_WITH_SETTINGS}
      WHERE ${whereSessions(filters)}
    ) of_sessions, (
      SELECT count(*) AS "failedOpen" FROM hook_runs h WHERE failed_open AND ${whereFilters(filters, { alias: "h" })}
    ) of_guards, (
      SELECT count(*) FILTER (WHERE last_contact_at < ${new Date(now.getTime() - SILENT_MS)}) AS "silentCollectors",
        coalesce(sum(backlog), 0) AS "waitingEvents", coalesce(sum(dropped + set_aside), 0) AS "droppedEvents"
      FROM collectors WHERE TRUE ${equalsFilter(sql`person_id`, filters.person)}
    ) of_collectors`,
  );
}
