import { computed, type Queryable, queryOne, sql } from "@/lib/server/db";
import { getMetrics } from "@/lib/server/metrics";

/** This process's metrics and the database's, in Prometheus's text format. */
export async function scrapeMetrics(db: Queryable): Promise<string> {
  const { registry, stored } = getMetrics();
  const figures = computed<Record<keyof typeof stored, number>>({
    pending: sql`(SELECT count(*) FROM pending)`,
    lagSeconds: sql`coalesce(extract(epoch FROM now() - (SELECT min(queued_at) FROM pending)), 0)`,
    faults: sql`(SELECT count(*) FROM faults)`,
    backlog: sql`(SELECT coalesce(sum(backlog), 0) FROM collectors)`,
    databaseBytes: sql`pg_database_size(current_database())`,
  });
  const row: Record<string, number> = await queryOne(db, sql`SELECT ${figures}`);
  for (const [name, gauge] of Object.entries(stored)) gauge.set(row[name] ?? Number.NaN);
  return registry.metrics();
}
