import { sumOf } from "@/lib/common/lists";
import type { Filters } from "@/lib/model/api/filters";
import type { HookFigures } from "@/lib/model/api/hooks";
import { type Queryable, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { whereFilters } from "../filters";

type Count = Exclude<keyof HookFigures, "totalMs">;

/** Each figure is the sum of `runs` over the rows that meet its condition, so the figures of any rows add up. */
const CONDITIONS: Record<Count, string> = {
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

export interface RunCounts extends HookFigures {
  event: string;
  command: string | null;
  named: boolean;
  /** Telemetry's count of all of an event's hooks. */
  isBatch: boolean;
  wasDue: boolean;
  gaveBadAnswer: boolean;
  /** What it printed when it exited with 1 and that let the action go ahead. */
  exitOneMessage: string | null;
}

export function countRuns(db: Queryable, viewer: Viewer, filters: Filters): Promise<RunCounts[]> {
  const sums = Object.entries(CONDITIONS).map(([name, condition]) =>
    sql.raw(`coalesce(sum(runs) FILTER (WHERE ${condition}), 0) AS "${name}"`),
  );
  return db.query(sql`
    SELECT event, command, named OR command IS NOT NULL AS named, outcome = 'batch' AS "isBatch", ${sql.join(sums)},
      sum(total_ms) AS "totalMs", bool_or(outcome = 'due') AS "wasDue", bool_or(bad_answer) AS "gaveBadAnswer",
      max(coalesce(message, '')) FILTER (WHERE exit_code = 1 AND NOT bad_answer AND NOT blocked) AS "exitOneMessage"
    FROM hook_runs h
    WHERE ${whereFilters(filters, { alias: "h" })} AND ${mayRead(viewer, sql`h.session_id`)}
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 3`);
}

/** The figures of these rows together, and nothing else of them. */
export function sumFigures(rows: readonly HookFigures[]): HookFigures {
  const counts = Object.keys(CONDITIONS).map((name) => [name, sumOf(rows, (row) => row[name as Count])]);
  const isTimed = rows.some((row) => row.totalMs !== null);
  return { ...Object.fromEntries(counts), totalMs: isTimed ? sumOf(rows, (row) => row.totalMs ?? 0) : null };
}
