import type { Filters } from "@/lib/model/api/filters";
import type { CaveatTotal, CostCaveat } from "@/lib/model/cost-caveat";
import { toUsd } from "@/lib/model/usage";
import { computed, type Queryable, type RowOf, type Sql, sql } from "@/lib/server/db";
import { whereFilters } from "../filters";

/**
 * Holds for a row `r` of `requests` that keeps a total from being exact. Once Claude Code's own totals follow a request,
 * what it lacks is in the unitemised usage.
 */
export const IS_INEXACT = sql`r.caveat IS NOT NULL AND (r.caveat IN ('refusal', 'unreadable') OR NOT EXISTS (
  SELECT FROM sessions own WHERE own.session_id = r.session_id AND own.unitemised_nanos IS NOT NULL
    AND to_timestamp((own.projection_state #>> '{totals,-1,at}')::numeric / 1000) >= r.at))`;

const CAVEAT_SUMS = computed<{ kind: CostCaveat; requests: number; nanos: number | null }>({
  kind: sql`caveat`,
  requests: sql`count(*)`,
  nanos: sql`sum(caveat_nanos)`,
});
export type CaveatSums = RowOf<typeof CAVEAT_SUMS>;

const caveatSums = (where: Sql) =>
  sql`SELECT ${CAVEAT_SUMS} FROM requests r WHERE ${IS_INEXACT} AND ${where} GROUP BY 1`;

/** A column with the CaveatSums of one session. */
export const caveatsOf = (sessionId: Sql): Sql =>
  sql`(SELECT coalesce(json_agg(c ORDER BY kind), '[]') FROM (${caveatSums(sql`r.session_id = ${sessionId}`)}) c)`;

export const toCaveat = ({ kind, requests, nanos }: CaveatSums): CaveatTotal => ({ kind, requests, usd: toUsd(nanos) });

export async function listCaveats(db: Queryable, filters: Filters): Promise<CaveatTotal[]> {
  const where = whereFilters(filters, { alias: "r", model: "model", hasCredential: true });
  return (await db.query(sql`${caveatSums(where)} ORDER BY 1`)).map(toCaveat);
}
