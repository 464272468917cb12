import type { Filters } from "@/lib/model/api/filters";
import type { CaveatTotal, CostCaveat } from "@/lib/model/cost-caveat";
import { toUsd } from "@/lib/model/usage";
import { type Queryable, sql } from "@/lib/server/db";
import { whereFilters } from "../filters";

/**
 * Holds for a row `r` of `requests` that keeps a total from being exact. Once Claude Code's own totals follow a request,
 * what it lacks is in the unitemised usage.
 */
export const IS_INEXACT = sql`r.caveat IS NOT NULL AND (r.caveat IN ('refusal', 'unreadable') OR NOT EXISTS (
  SELECT FROM sessions own WHERE own.session_id = r.session_id AND own.unitemised_nanos IS NOT NULL
    AND to_timestamp((own.basis #>> '{totals,-1,at}')::numeric / 1000) >= r.at))`;

export async function listCaveats(db: Queryable, filters: Filters): Promise<CaveatTotal[]> {
  const rows = await db.query<{ kind: CostCaveat; requests: number; nanos: number | null }>(sql`
    SELECT caveat AS kind, count(*) AS requests, sum(caveat_nanos) AS nanos FROM requests r
    WHERE ${IS_INEXACT} AND ${whereFilters(filters, { alias: "r", model: "model" })} GROUP BY 1 ORDER BY 1`);
  return rows.map(({ kind, requests, nanos }) => ({ kind, requests, usd: toUsd(nanos) }));
}
