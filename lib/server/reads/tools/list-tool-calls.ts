import type { Page } from "@/lib/model/api/page";
import type { ToolCall, ToolCallsQuery } from "@/lib/model/api/tools";
import type { SpanStatus } from "@/lib/model/span";
import { type Queryable, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { equalsFilter, whereFilters } from "../filters";
import { listMoments } from "../moments";
import { callStatusAt } from "../timeline/timed-out";
import { GROUP_COLUMNS } from "./group-columns";

/** Every measured time ranks above every upper bound, and a call with no time below both. */
const DURATION_RANK = sql`coalesce(run_ms + CASE WHEN upper_bound THEN 0 ELSE 2147483648 END, -1)`;

interface Stored {
  tool: string | null;
  status_now: SpanStatus;
  summary: string | null;
  message: string | null;
  run_ms: number | null;
  upper_bound: boolean;
}

/** Only of the sessions that the viewer may read. The newest or the slowest first. */
export async function listToolCalls(db: Queryable, viewer: Viewer, query: ToolCallsQuery): Promise<Page<ToolCall>> {
  const listing = {
    from: sql`(SELECT *, ${callStatusAt(new Date())} AS status_now FROM tool_calls t) t`,
    where: sql`${GROUP_COLUMNS[query.groupBy]} = ${query.key} AND ${whereFilters(query, { alias: "t" })}
      AND ${mayRead(viewer, sql`t.session_id`)} ${equalsFilter(sql`status`, query.outcome)}`,
    spanId: sql`span_id`,
    cost: DURATION_RANK,
  };
  const sort = query.sort === "duration" ? "cost" : "recent";
  const page = await listMoments(db, viewer, { ...query, sort }, listing, (row: Stored) => ({ row }));
  const items = page.items.map(({ sessionId, title, project, spanId, at, row }) => ({
    sessionId,
    sessionTitle: title,
    project,
    spanId,
    at,
    name: row.tool ?? "command",
    status: row.status_now,
    summary: row.summary,
    message: row.message,
    durationMs: row.run_ms,
    upperBound: row.upper_bound,
  }));
  return { items, nextCursor: page.nextCursor };
}
