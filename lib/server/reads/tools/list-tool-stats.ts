import { z } from "zod";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { Page } from "@/lib/model/api/page";
import type { ToolStats, ToolsQuery } from "@/lib/model/api/tools";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { whereFilters } from "../filters";
import { TOOL_KEYS } from "./tool-key";

const timesIn = (column: Sql) => sql`
  SELECT key, count(*) AS timed, percentile_disc(ARRAY[0.5, 0.95]) WITHIN GROUP (ORDER BY ms) AS ranks, sum(ms) AS total
  FROM (SELECT key, unnest(${column}) AS ms FROM buckets WHERE key <> '' ORDER BY key) calls GROUP BY key`;

/** The most called first. A percentile is a duration that some call really had (the nearest rank). */
export async function listToolStats(db: Queryable, query: ToolsQuery): Promise<Page<ToolStats>> {
  const cursor = decodeCursor(query.cursor, z.tuple([z.int(), filterValueSchema]));
  const rows = await db.query<ToolStats>(sql`
    WITH buckets AS (
      SELECT ${TOOL_KEYS[query.groupBy].ofBucket} COLLATE "C" AS key, calls, failed, blocked,
        durations_ms, upper_bounds_ms
      FROM tool_buckets t WHERE ${whereFilters(query, { alias: "t" })}
    ), counts AS (
      SELECT key, sum(calls) AS calls, sum(failed) AS failed, sum(blocked) AS blocked
      FROM buckets WHERE key <> '' GROUP BY key
    ), m AS (${timesIn(sql`durations_ms`)}), u AS (${timesIn(sql`upper_bounds_ms`)})
    SELECT key, calls, failed, blocked, failed::float8 / nullif(calls - blocked, 0) AS "failureRate",
      coalesce(m.timed, 0) AS measured, m.ranks[1] AS "p50Ms", m.ranks[2] AS "p95Ms", m.total AS "totalMs",
      CASE WHEN u.timed > 0 THEN json_build_object(
        'calls', u.timed, 'p50Ms', u.ranks[1], 'p95Ms', u.ranks[2], 'totalMs', u.total) END AS "upperBounds"
    FROM counts LEFT JOIN m USING (key) LEFT JOIN u USING (key)
    WHERE ${cursor ? sql`(-calls, key) > (${-cursor[0]}, ${cursor[1]})` : sql`TRUE`}
    ORDER BY calls DESC, key LIMIT ${query.limit + 1}`);
  return toPage(rows, query.limit, (row) => [row.calls, row.key]);
}
