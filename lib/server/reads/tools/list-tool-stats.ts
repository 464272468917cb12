import { z } from "zod";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { Page } from "@/lib/model/api/page";
import type { ToolStats, ToolsQuery } from "@/lib/model/api/tools";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { whereFilters } from "../filters";
import { GROUP_COLUMNS } from "./group-columns";

const timesOf = (name: string, calls: Sql) => sql`
  count(run_ms) FILTER (WHERE ${calls}) AS ${sql.raw(name)}, sum(run_ms) FILTER (WHERE ${calls}) AS ${sql.raw(name)}_ms,
  percentile_disc(ARRAY[0.5, 0.95]) WITHIN GROUP (ORDER BY run_ms) FILTER (WHERE ${calls}) AS ${sql.raw(name)}_ranks`;

/** The most called first. A percentile is a duration that some call really had (the nearest rank). */
export async function listToolStats(db: Queryable, query: ToolsQuery): Promise<Page<ToolStats>> {
  const cursor = decodeCursor(query.cursor, z.tuple([z.int(), filterValueSchema]));
  const key = GROUP_COLUMNS[query.groupBy];
  const rows = await db.query<ToolStats>(sql`
    SELECT key, calls, failed, blocked, failed::float8 / nullif(calls - blocked, 0) AS "failureRate",
      measured, measured_ranks[1] AS "p50Ms", measured_ranks[2] AS "p95Ms", measured_ms AS "totalMs",
      CASE WHEN bounded > 0 THEN json_build_object(
        'calls', bounded, 'p50Ms', bounded_ranks[1], 'p95Ms', bounded_ranks[2], 'totalMs', bounded_ms) END AS "upperBounds"
    FROM (
      SELECT ${key} AS key, count(*) AS calls, count(*) FILTER (WHERE status = 'failed') AS failed,
        count(*) FILTER (WHERE status = 'blocked') AS blocked,
        ${timesOf("measured", sql`NOT upper_bound`)}, ${timesOf("bounded", sql`upper_bound`)}
      FROM tool_calls t WHERE ${key} IS NOT NULL AND ${whereFilters(query, { alias: "t" })} GROUP BY 1
    ) groups
    WHERE ${cursor ? sql`(-calls, key) > (${-cursor[0]}, ${cursor[1]})` : sql`TRUE`}
    ORDER BY calls DESC, key LIMIT ${query.limit + 1}`);
  return toPage(rows, query.limit, (row) => [row.calls, row.key]);
}
