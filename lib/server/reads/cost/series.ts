import type { SeriesQuery, SeriesRow } from "@/lib/model/api/cost";
import { toUsd } from "@/lib/model/usage";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import { stepText, type TimeStep, timeStep } from "../local-day";
import { CAUSE_KEY } from "./groups";
import { whereSwitches } from "./switch-subsets";
import { usageIn } from "./usage";

function stacked(query: SeriesQuery, step: Sql): Sql {
  if (query.stack === "estimate") {
    return sql`
      SELECT ${step} AS step, kind AS key, sum(estimated_nanos) AS nanos
      FROM switches s WHERE counted AND ${whereSwitches(query)} GROUP BY 1, 2`;
  }
  if (query.stack === "kind") {
    return sql`
      SELECT step, key, nanos FROM (
        SELECT ${step} AS step, sum(input_nanos) AS input, sum(output_nanos) AS output,
          sum(cache_read_nanos) AS read, sum(cache_write_nanos) AS written, sum(cost_nanos) AS total
        FROM ${usageIn(query)} usage GROUP BY 1
      ) sums, LATERAL (VALUES
        ('input', input), ('output', output), ('cacheRead', read), ('cacheWrite', written),
        ('webSearch', total - input - output - read - written)
      ) kinds (key, nanos)`;
  }
  const [key, nanos] = query.stack === "model" ? [sql`model`, sql`cost_nanos`] : [CAUSE_KEY, sql`cache_write_nanos`];
  return sql`SELECT ${step} AS step, ${key} AS key, sum(${nanos}) AS nanos FROM ${usageIn(query)} usage GROUP BY 1, 2`;
}

/** Spend over time. By cause it is the cache writes alone, since only they have one. */
export async function getSpendSeries(db: Queryable, query: SeriesQuery): Promise<SeriesRow[]> {
  const step = timeStep(query);
  const rows = await db.query<{ step: TimeStep; key: string; nanos: number }>(
    sql`SELECT * FROM (${stacked(query, step)}) series WHERE nanos > 0 ORDER BY step, key`,
  );
  return rows.map(({ step, key, nanos }) => ({
    at: stepText(step),
    key,
    usd: toUsd(nanos),
  }));
}
