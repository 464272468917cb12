import { DAY_MS } from "@/lib/common/time";
import type { BlindSpots } from "@/lib/model/api/blocks";
import type { Filters } from "@/lib/model/api/filters";
import type { SessionGap } from "@/lib/model/session-status";
import { computed, countAs, type Queryable, queryOne, sql } from "@/lib/server/db";
import { equalsFilter, whereFilters } from "../filters";
import { GAP_CONDITIONS, SESSIONS_WITH_SETTINGS } from "../sessions/gaps";
import { whereSessions } from "../sessions/where-sessions";

/** A collector speaks only while Claude Code is in use, so a weekend's silence means nothing. */
const SILENT_MS = 3 * DAY_MS;

const gapCounts = Object.entries(GAP_CONDITIONS).map(([gap, has]) => [gap, sql`count(*) FILTER (WHERE ${has})`]);
const GAP_COUNTS = computed<Record<SessionGap, number>>(Object.fromEntries(gapCounts));

/** Why the lack of a block may not mean that nothing was blocked, or that nothing should have been. */
export function getBlindSpots(db: Queryable, filters: Filters, now: Date): Promise<BlindSpots> {
  const ofCollectors = computed<Pick<BlindSpots, "silentCollectors" | "waitingEvents" | "droppedEvents">>({
    silentCollectors: sql`count(*) FILTER (WHERE last_contact_at < ${new Date(now.getTime() - SILENT_MS)})`,
    waitingEvents: sql`coalesce(sum(backlog), 0)`,
    droppedEvents: sql`coalesce(sum(dropped + set_aside), 0)`,
  });
  return queryOne(
    db,
    sql`
    SELECT * FROM (
      SELECT ${countAs("sessions")}, ${GAP_COUNTS} FROM ${SESSIONS_WITH_SETTINGS}
      WHERE ${whereSessions(filters)}
    ) of_sessions, (
      SELECT ${countAs("failedOpen")} FROM hook_runs h WHERE failed_open AND ${whereFilters(filters, { alias: "h" })}
    ) of_guards, (
      SELECT ${ofCollectors} FROM collectors WHERE TRUE ${equalsFilter(sql`person_id`, filters.person)}
    ) of_collectors`,
  );
}
