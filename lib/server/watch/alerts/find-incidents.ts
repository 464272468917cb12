import { digits, dollars } from "@/lib/common/wording";
import type { CacheCause } from "@/lib/model/cache";
import { CAUSE_LABELS } from "@/lib/model/cost";
import { toNanos, toUsd } from "@/lib/model/usage";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import { type Finding, liveRows } from "./finding";
import { located, origin, whose } from "./origin";

export async function findRewrites(db: Queryable, aboveUsd: number, now: Date): Promise<Finding[]> {
  const rows = await db.query(sql`
    SELECT ${origin("requests")},
      ${columns("requests live", "model", "rewrittenTokens AS tokens", "cacheRead AS read")},
      ${computed<{ cause: CacheCause; nanos: number; written: number }>({
        // Neither is null where there was something to avoid.
        cause: sql`cause`,
        nanos: sql`avoidable_nanos`,
        written: sql`cache_write_5m + cache_write_1h`,
      })}
    FROM ${liveRows(sql`requests`, sql`r.avoidable_nanos > ${toNanos(aboveUsd)}`, now)} live`);
  return rows.map((row) => ({
    ...located(row),
    kind: "rewrite",
    // A request's id and time change when a second source reports it. Its token counts do not.
    about: [row.sessionId, row.read, row.written],
    title: `A cache rewrite cost an avoidable ${dollars(toUsd(row.nanos))}`,
    text: `${whose(row)} wrote ${digits(row.tokens)} cached tokens again on ${row.model}. Cause: ${CAUSE_LABELS[row.cause].toLowerCase()}.`,
  }));
}

/** A burst is raised once, however long it lasts: the next needs ten quiet minutes before it. */
export async function findDenialBursts(db: Queryable, size: number, now: Date): Promise<Finding[]> {
  const rows = await db.query(sql`
    WITH counted AS (
      SELECT *, count(*) OVER recent AS denials, coalesce(at - lag(at) OVER recent > '10 minutes', FALSE) AS after_quiet
      FROM ${liveRows(sql`blocks`, sql`r.kind = 'tool'`, now)} live
      WINDOW recent AS (PARTITION BY session_id ORDER BY at RANGE INTERVAL '10 minutes' PRECEDING)
    ), runs AS (
      SELECT *, count(*) FILTER (WHERE after_quiet) OVER (PARTITION BY session_id ORDER BY at) AS run FROM counted
    ), bounded AS (
      SELECT *, min(at) OVER whole AS first_at, max(at) OVER whole AS last_at FROM runs
      WINDOW whole AS (PARTITION BY session_id, run)
    )
    SELECT DISTINCT ON (session_id, run) ${origin("blocks")} FROM bounded live
    WHERE denials >= ${size} AND NOT EXISTS (
      SELECT FROM alerts a WHERE a.kind = 'denials' AND a.session_id = live.session_id
        AND a.at BETWEEN live.first_at - CASE WHEN live.run = 0 THEN INTERVAL '6 hours' ELSE '1 minute' END AND live.last_at)
    ORDER BY session_id, run, at`);
  return rows.map((row) => ({
    ...located(row),
    kind: "denials",
    about: [row.sessionId, row.at],
    title: "A burst of denied tool calls",
    text: `${whose(row)} had ${size} or more calls denied within ten minutes.`,
  }));
}

/** A broken guard fails on every call, so it is raised once a day for each person, project and event. */
export async function findFailedGuards(db: Queryable, now: Date): Promise<Finding[]> {
  const rows = await db.query(sql`
    SELECT DISTINCT ON (person_id, project, event, day) ${origin("hook_runs")}, ${columns("hook_runs live", "event", "outcome")},
      ${computed<{ day: string }>({ day: sql`(at AT TIME ZONE 'UTC')::date` })}
    FROM ${liveRows(sql`hook_runs`, sql`r.failed_open`, now)} live
    ORDER BY person_id, project, event, day, at`);
  return rows.map((row) => ({
    ...located(row),
    kind: "failed_open",
    about: [row.personId, row.project, row.event, row.day],
    title: "A guard failed open",
    text: `A ${row.event} hook ${row.outcome === "timed_out" ? "timed out" : "crashed"} in ${whose(row)}, and the action went ahead.`,
  }));
}
