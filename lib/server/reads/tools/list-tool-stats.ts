import { z } from "zod";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { Page } from "@/lib/model/api/page";
import type { ToolStats, ToolsQuery } from "@/lib/model/api/tools";
import { computed, type Queryable, type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { whereFilters } from "../filters";
import { GROUP_COLUMNS } from "./group-columns";

/** A percentile is a duration that some call really had (the nearest rank). Null where no such call has a time. */
const timesOf = (calls: Sql) => sql`CASE WHEN count(run_ms) FILTER (WHERE ${calls}) > 0 THEN json_build_object(
  'calls', count(run_ms) FILTER (WHERE ${calls}), 'totalMs', sum(run_ms) FILTER (WHERE ${calls}),
  'p50Ms', percentile_disc(0.5) WITHIN GROUP (ORDER BY run_ms) FILTER (WHERE ${calls}),
  'p95Ms', percentile_disc(0.95) WITHIN GROUP (ORDER BY run_ms) FILTER (WHERE ${calls})) END`;

const FIGURES = sql`${computed<Pick<ToolStats, "calls" | "failed" | "blocked">>({
  calls: sql`count(*)`,
  failed: sql`count(*) FILTER (WHERE status = 'failed')`,
  blocked: sql`count(*) FILTER (WHERE status = 'blocked')`,
})}, ${computed<Record<"times" | "upperBounds", ToolStats["upperBounds"]>>({
  times: timesOf(sql`NOT upper_bound`),
  upperBounds: timesOf(sql`upper_bound`),
})}`;

const UNTIMED = { calls: 0, p50Ms: null, p95Ms: null, totalMs: null };

/** The most called first. */
export async function listToolStats(db: Queryable, query: ToolsQuery): Promise<Page<ToolStats>> {
  const cursor = decodeCursor(query.cursor, z.tuple([z.int(), filterValueSchema]));
  const key = GROUP_COLUMNS[query.groupBy];
  const rows = await db.query(sql`
    SELECT ${computed<{ key: string }>({ key })}, ${FIGURES} FROM tool_calls t
    WHERE ${key} IS NOT NULL AND ${whereFilters(query, { alias: "t" })}
    GROUP BY 1 HAVING ${cursor ? sql`(-count(*), ${key}) > (${-cursor[0]}, ${cursor[1]})` : sql`TRUE`}
    ORDER BY calls DESC, key LIMIT ${query.limit + 1}`);
  const items = rows.map(({ times, ...row }) => {
    const { calls: measured, ...measuredTimes } = times ?? UNTIMED;
    const attempts = row.calls - row.blocked;
    return { ...row, failureRate: attempts > 0 ? row.failed / attempts : null, measured, ...measuredTimes };
  });
  return toPage(items, query.limit, (row) => [row.calls, row.key]);
}
