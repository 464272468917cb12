import { type Queryable, sql } from "@/lib/server/db";
import { getMetrics } from "@/lib/server/metrics";

/** This process's metrics and the database's, in Prometheus's text format. */
export async function scrapeMetrics(db: Queryable): Promise<string> {
  const { registry, stored } = getMetrics();
  const [row] = await db.query<Record<string, number>>(sql`
    SELECT (SELECT count(*) FROM pending) AS pending,
      coalesce(extract(epoch FROM now() - (SELECT min(queued_at) FROM pending)), 0) AS "lagSeconds",
      (SELECT count(*) FROM faults) AS faults,
      (SELECT coalesce(sum(backlog), 0) FROM collectors) AS backlog,
      pg_database_size(current_database()) AS "databaseBytes"`);
  for (const [name, gauge] of Object.entries(stored)) gauge.set(row?.[name] ?? Number.NaN);
  return registry.metrics();
}
