import type { Page } from "@/lib/model/api/page";
import type { ToolCall, ToolCallsQuery } from "@/lib/model/api/tools";
import type { SpanStatus } from "@/lib/model/span";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { equalsFilter, whereFilters } from "../filters";
import { listMoments } from "../moments";
import { callStatusAt } from "../timeline/timed-out";
import { GROUP_COLUMNS } from "./group-columns";

/** Every measured time ranks above every upper bound, and a call with no time below both. */
const DURATION_RANK = sql`coalesce(run_ms + CASE WHEN upper_bound THEN 0 ELSE 2147483648 END, -1)`;

/** Only of the sessions that the viewer may read. The newest or the slowest first. */
export function listToolCalls(db: Queryable, viewer: Viewer, query: ToolCallsQuery): Promise<Page<ToolCall>> {
  const listing = {
    from: sql`tool_calls t`,
    select: sql`${columns("tool_calls t", "tool", "summary", "message", "runMs AS durationMs", "upperBound")},
      ${computed<{ status: SpanStatus }>({ status: callStatusAt(new Date()) })}`,
    where: sql`${GROUP_COLUMNS[query.groupBy]} = ${query.key} AND ${whereFilters(query, { alias: "t" })}
      AND ${mayRead(viewer, sql`t.session_id`)} ${equalsFilter(sql`status`, query.outcome)}`,
    cost: DURATION_RANK,
  };
  const sort = query.sort === "duration" ? "cost" : "recent";
  return listMoments(db, viewer, { ...query, sort }, listing, (call) => {
    const { sessionId, project, spanId, at, status, summary, message, durationMs, upperBound } = call;
    const [sessionTitle, name] = [call.title, call.tool ?? "command"];
    return { sessionId, sessionTitle, project, spanId, at, name, status, summary, message, durationMs, upperBound };
  });
}
