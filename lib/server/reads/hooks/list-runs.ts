import type { HookRun, HookRunsQuery } from "@/lib/model/api/hooks";
import type { Page } from "@/lib/model/api/page";
import { columns, computed, empty, type Queryable, type RowOf, sql } from "@/lib/server/db";
import type { CsvColumns } from "@/lib/server/http/csv";
import { mayRead, type Viewer } from "@/lib/server/team";
import { fields, MOMENT_COLUMNS } from "../csv-columns";
import { equalsFilter, whereFilters } from "../filters";
import { listMoments } from "../moments";

const FIGURES = sql`${columns("hook_runs h", "event", "tool", "toolUseId", "exitCode", "totalMs AS durationMs", "answer")},
  ${columns("hook_runs h", "rewrote", "injected", "blocked", "failedOpen", "badAnswer")},
  ${computed<Pick<HookRun, "outcome">>({ outcome: sql`outcome` })}`;
const CONTENT = columns("hook_runs h", "command", "message", "summary");
const WITHHELD: RowOf<typeof CONTENT> = { command: null, message: null, summary: null };

export const HOOK_RUN_COLUMNS: CsvColumns<HookRun> = {
  ...MOMENT_COLUMNS,
  ...fields<HookRun>("event", "command", "outcome", "failedOpen", "exitCode", "durationMs", "message"),
  ...fields<HookRun>("rewrote", "injected", "tool", "summary", "toolUseId", "blocked", "badAnswer", "answer", "team"),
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
  const listing = { from: sql`hook_runs h`, select: sql`${FIGURES}, ${CONTENT}`, where };
  return listMoments(db, viewer, { ...query, sort: "recent" }, listing, (run) =>
    run.readable ? run : { ...run, ...WITHHELD },
  );
}
