import type { LimitHit, PastWindow } from "@/lib/model/api/limits";
import type { Page, PageQuery } from "@/lib/model/api/page";
import { type LimitWindow, WINDOW_MS } from "@/lib/model/plan-limits";
import { columns, computed, countAs, type Queryable, sql } from "@/lib/server/db";
import { rankedPage } from "../ranked-page";
import { SLACK_MS } from "./readings";

/** Every window that a reading or a hit tells of, newest first. */
export async function listPastWindows(
  db: Queryable,
  personId: string,
  query: PageQuery & { window: LimitWindow },
): Promise<Page<PastWindow>> {
  const { window: limit, pageOf } = rankedPage(query);
  const theirs = sql`person_id = ${personId} AND window_name = ${query.window}`;
  const figures = computed<{ resetsAt: Date; peakPercent: number | null; wasHit: boolean }>({
    resetsAt: sql`max(resets_at)`,
    peakPercent: sql`max(peak)`,
    wasHit: sql`bool_or(peak IS NULL)`,
  });
  const rows = await db.query(sql`
    WITH reported AS (
      SELECT resets_at, max(used_percent) AS peak FROM limit_readings WHERE ${theirs} GROUP BY 1
      UNION ALL SELECT DISTINCT resets_at, NULL::float8 FROM limit_hits WHERE ${theirs} AND resets_at IS NOT NULL
    ), parted AS (
      SELECT *, resets_at - lag(resets_at) OVER (ORDER BY resets_at) > make_interval(secs => ${SLACK_MS / 1000}) AS is_next
      FROM reported
    ), numbered AS (
      SELECT *, count(*) FILTER (WHERE is_next) OVER (ORDER BY resets_at) AS number FROM parted
    )
    SELECT ${figures} FROM numbered GROUP BY number ORDER BY number DESC ${limit}`);
  return pageOf(
    rows.map(({ resetsAt, ...rest }) => ({
      startsAt: new Date(resetsAt.getTime() - WINDOW_MS[query.window]).toISOString(),
      resetsAt: resetsAt.toISOString(),
      ...rest,
    })),
  );
}

/** One entry for each time that a limit was reached, however many requests it then refused. Newest first. */
export async function listLimitHits(db: Queryable, personId: string, query: PageQuery): Promise<Page<LimitHit>> {
  const { window: limit, pageOf } = rankedPage(query);
  const first = computed<{ at: Date; sessionId: string }>({
    at: sql`min(at)`,
    sessionId: sql`(array_agg(session_id ORDER BY at, session_id))[1]`,
  });
  const rows = await db.query(sql`
    SELECT ${first}, ${columns("limit_hits", "windowName AS window", "resetsAt")}, ${countAs("refusedRequests")}
    FROM limit_hits WHERE person_id = ${personId}
    GROUP BY window_name, resets_at, CASE WHEN resets_at IS NULL THEN at END
    ORDER BY 1 DESC, window_name, resets_at ${limit}`);
  return pageOf(
    rows.map((row) => ({ ...row, at: row.at.toISOString(), resetsAt: row.resetsAt?.toISOString() ?? null })),
  );
}
