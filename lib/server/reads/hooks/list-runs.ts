import type { Moment } from "@/lib/model/api/cost-rows";
import type { HookRun, HookRunsQuery } from "@/lib/model/api/hooks";
import type { Page } from "@/lib/model/api/page";
import { empty, type Queryable, sql } from "@/lib/server/db";
import type { CsvColumns } from "@/lib/server/http/csv";
import { mayRead, type Viewer } from "@/lib/server/team";
import { fields, MOMENT_COLUMNS } from "../csv-columns";
import { equalsFilter, whereFilters } from "../filters";
import { listMoments } from "../moments";

type Stored = Pick<HookRun, "event" | "command" | "outcome" | "message" | "rewrote" | "injected" | "tool" | "summary"> &
  Pick<HookRun, "blocked" | "answer"> &
  Record<"exit_code" | "total_ms", number | null> & {
    failed_open: boolean;
    bad_answer: boolean;
    tool_use_id: string | null;
    readable: boolean;
  };

function describe(row: Stored): Omit<HookRun, keyof Moment> {
  const { event, outcome, rewrote, injected, tool, blocked, answer } = row;
  const content = (text: string | null) => (row.readable ? text : null);
  return {
    event,
    outcome,
    rewrote,
    injected,
    tool,
    blocked,
    answer,
    badAnswer: row.bad_answer,
    exitCode: row.exit_code,
    durationMs: row.total_ms,
    failedOpen: row.failed_open,
    toolUseId: row.tool_use_id,
    command: content(row.command),
    message: content(row.message),
    summary: content(row.summary),
  };
}

export const HOOK_RUN_COLUMNS: CsvColumns<HookRun> = {
  ...MOMENT_COLUMNS,
  ...fields<HookRun>("event", "command", "outcome", "failedOpen", "exitCode", "durationMs", "message"),
  ...fields<HookRun>("rewrote", "injected", "tool", "summary", "toolUseId", "blocked", "badAnswer", "answer"),
};

/** The runs that did something worth seeing, newest first. Quiet ones are only counted. */
export function listHookRuns(db: Queryable, viewer: Viewer, query: HookRunsQuery): Promise<Page<HookRun>> {
  const { failedOpen, command, unnamed } = query;
  const readable = mayRead(viewer, sql`h.session_id`);
  const where = sql`${whereFilters(query, { alias: "h" })} AND span_id IS NOT NULL
    ${failedOpen === undefined ? empty : failedOpen ? sql`AND failed_open` : sql`AND NOT failed_open`}
    ${equalsFilter(sql`event`, query.event)}
    ${command ? sql`AND command = ${command} AND ${readable}` : empty}
    ${unnamed ? sql`AND command IS NULL AND named = ${unnamed === "expired"} AND ${readable}` : empty}`;
  const listing = { from: sql`hook_runs h`, where, spanId: sql`span_id`, cost: sql`0` };
  return listMoments(db, viewer, { ...query, sort: "recent" }, listing, describe);
}
