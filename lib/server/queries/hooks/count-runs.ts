import type { Filters } from "@/lib/model/api/filters";
import type { HookHealth } from "@/lib/model/api/hooks";
import { mayRead, type Viewer } from "@/lib/server/auth";
import { type Queryable, sql } from "@/lib/server/db";
import { whereFilters } from "../filters";

export type RunCounts = Omit<HookHealth, "command" | "registrations" | "runs" | "runsExact" | "mistakes"> & {
  /** Null for telemetry's count of all of an event's hooks. */
  command: string | null;
  due: number;
  seen: number;
  /** What it printed when it exited with 1, if it did. */
  exitOneMessage: string | null;
};

/** A hook that denies by JSON leaves no run behind, so blocks are counted from the blocks that name it. */
export function countRuns(db: Queryable, viewer: Viewer, filters: Filters): Promise<RunCounts[]> {
  const sumWhere = (condition: string) => sql.raw(`coalesce(sum(runs) FILTER (WHERE ${condition}), 0)`);
  return db.query(sql`
    SELECT event, command, ${sumWhere("outcome = 'due'")} AS due,
      ${sumWhere("outcome NOT IN ('due', 'block')")} AS seen, ${sumWhere("outcome = 'block'")} AS blocks,
      ${sumWhere("outcome = 'crashed'")} AS crashes, ${sumWhere("outcome = 'timed_out'")} AS timeouts,
      ${sumWhere("failed_open")} AS "failedOpen", ${sumWhere("outcome = 'feedback'")} AS feedback,
      ${sumWhere("rewrote")} AS rewrites, ${sumWhere("injected")} AS injections,
      ${sumWhere("total_ms IS NOT NULL")} AS "timedRuns", sum(total_ms) AS "totalMs",
      max(coalesce(message, '')) FILTER (WHERE exit_code = 1) AS "exitOneMessage"
    FROM (
      SELECT event, command, outcome, runs, failed_open, rewrote, injected, total_ms, exit_code, message
      FROM hook_runs h
      WHERE ${whereFilters(filters, { alias: "h" })} AND ${mayRead(viewer, sql`h.session_id`)}
        AND (command IS NOT NULL OR outcome = 'batch')
      UNION ALL
      SELECT event, hook, 'block', 1, FALSE, FALSE, FALSE, NULL, NULL, NULL FROM blocks b
      WHERE ${whereFilters(filters, { alias: "b" })} AND ${mayRead(viewer, sql`b.session_id`)}
        AND hook IS NOT NULL AND event IS NOT NULL
        AND (candidates -> 1 IS NULL OR hook = candidates -> 0 ->> 'text')
    ) runs GROUP BY 1, 2`);
}
