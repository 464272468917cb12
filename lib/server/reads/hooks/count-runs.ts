import { sumOf } from "@/lib/common/lists";
import type { Filters } from "@/lib/model/api/filters";
import type { HookFigures } from "@/lib/model/api/hooks";
import { columns, computed, type Queryable, type RowOf, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { whereFilters } from "../filters";

type Count = Exclude<keyof HookFigures, "totalMs">;

/** Each figure is the sum of `runs` over the rows that meet its condition, so the figures of any rows add up. */
export const CONDITIONS: Record<Count, string> = {
  runs: "counted",
  blocks: "blocked",
  crashes: "outcome = 'crashed'",
  timeouts: "outcome = 'timed_out'",
  failedOpen: "failed_open",
  feedback: "outcome = 'feedback'",
  rewrites: "rewrote",
  injections: "injected",
  asks: "answer IS NOT NULL",
  asksApproved: "answer = 'approved'",
  asksRefused: "answer = 'refused'",
  notRun: "outcome = 'not_run'",
  unsure: "outcome = 'unsure'",
  timedRuns: "total_ms IS NOT NULL",
};

const sums = Object.entries(CONDITIONS).map(([name, condition]) => [
  name,
  sql.raw(`coalesce(sum(runs) FILTER (WHERE ${condition}), 0)`),
]);

const RUN_COUNTS = sql`${columns("hook_runs h", "event", "command")},
  ${computed<Record<"named" | "isBatch" | "wasDue" | "gaveBadAnswer", boolean> & { exitOneMessage: string | null }>({
    named: sql`named OR command IS NOT NULL`,
    // Telemetry's count of all of an event's hooks.
    isBatch: sql`outcome = 'batch'`,
    wasDue: sql`bool_or(outcome = 'due')`,
    gaveBadAnswer: sql`bool_or(bad_answer)`,
    // What it printed when it exited with 1 and that let the action go ahead.
    exitOneMessage: sql`max(coalesce(message, '')) FILTER (WHERE exit_code = 1 AND NOT bad_answer AND NOT blocked)`,
  })},
  ${computed<HookFigures>({ ...Object.fromEntries(sums), totalMs: sql`sum(total_ms)` })}`;
export type RunCounts = RowOf<typeof RUN_COUNTS>;

export function countRuns(db: Queryable, viewer: Viewer, filters: Filters): Promise<RunCounts[]> {
  return db.query(sql`
    SELECT ${RUN_COUNTS} FROM hook_runs h
    WHERE ${whereFilters(filters, { alias: "h" })} AND ${mayRead(viewer, sql`h.session_id`)}
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 3`);
}

/** The figures of these rows together, and nothing else of them. */
export function sumFigures(rows: readonly HookFigures[]): HookFigures {
  const counts = Object.keys(CONDITIONS).map((name) => [name, sumOf(rows, (row) => row[name as Count])]);
  const isTimed = rows.some((row) => row.totalMs !== null);
  return { ...Object.fromEntries(counts), totalMs: isTimed ? sumOf(rows, (row) => row.totalMs ?? 0) : null };
}
