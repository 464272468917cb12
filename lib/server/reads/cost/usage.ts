import type { Spend } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import { BUCKET_MS, bucketOf, promptTokens, type Tokens, toUsd } from "@/lib/model/usage";
import { join, type Sql, sql } from "@/lib/server/db";
import { AMOUNTS, totalsIn } from "@/lib/server/store/spend-totals";
import { whereFilters } from "../filters";

const SPEND_COLUMNS = sql.raw(`at, model, ${AMOUNTS.join(", ")}`);
const USAGE_COLUMNS = sql`${SPEND_COLUMNS}, session_id, person_id, project, branch, agent_type, cause,
  ttl, ttl_write_nanos, ttl_gap_tokens, ttl_gap_nanos`;

function within(filters: Filters, fromMs: number, toMs: number): Sql {
  const iso = (atMs: number) => (Number.isFinite(atMs) ? new Date(atMs).toISOString() : undefined);
  return whereFilters({ ...filters, from: iso(fromMs), to: iso(toMs) }, { alias: "part", model: "model" });
}

const bucketsIn = (where: Sql) =>
  sql`SELECT ${USAGE_COLUMNS}, requests, unpriced_tokens FROM usage_buckets part WHERE ${where}`;

export const TOKEN_COUNT = sql`input + output + cache_read + cache_write_5m + cache_write_1h`;

const requestsIn = (columns: Sql, where: Sql) => sql`
  SELECT ${columns}, (thread <> 'unitemised')::int AS requests,
    CASE WHEN cost_nanos IS NULL THEN ${TOKEN_COUNT} ELSE 0 END AS unpriced_tokens
  FROM requests part WHERE ${where}`;

/** Exactly this period, as a table to sum over: whole buckets inside it, single requests at its edges. */
function periodOf(filters: Filters, columns: Sql, wholeBuckets: (where: Sql) => Sql): Sql {
  const requestsBetween = (fromMs: number, toMs: number) => requestsIn(columns, within(filters, fromMs, toMs));
  const fromMs = filters.from ? Date.parse(filters.from) : -Infinity;
  const toMs = filters.to ? Date.parse(filters.to) : Infinity;
  const firstMs = bucketOf(fromMs + BUCKET_MS - 1);
  const lastMs = bucketOf(toMs);
  if (firstMs >= lastMs) return sql`(${requestsBetween(fromMs, toMs)})`;
  const parts = [wholeBuckets(within(filters, firstMs, lastMs))];
  if (fromMs < firstMs) parts.push(requestsBetween(fromMs, firstMs));
  if (lastMs < toMs) parts.push(requestsBetween(lastMs, toMs));
  return sql`(${join(parts, " UNION ALL ")})`;
}

export const usageIn = (filters: Filters): Sql => periodOf(filters, USAGE_COLUMNS, bucketsIn);

/** The usage for sums by time or model alone. It takes far fewer rows when it is everybody's. */
export function spendIn(filters: Filters): Sql {
  const { project, branch, person, session } = filters;
  const isEverybodys = [project, branch, person, session].every((value) => value === undefined);
  return isEverybodys ? periodOf(filters, SPEND_COLUMNS, totalsIn) : usageIn(filters);
}

export interface SpendSums extends Tokens {
  requests: number;
  unpricedTokens: number;
  costNanos: number;
  cacheWriteNanos: number;
  avoidableNanos: number;
}

export const SPEND_SUMS = sql`
  coalesce(sum(requests), 0) AS requests,
  coalesce(sum(input), 0) AS input,
  coalesce(sum(output), 0) AS output,
  coalesce(sum(cache_read), 0) AS "cacheRead",
  coalesce(sum(cache_write_5m), 0) AS "cacheWrite5m",
  coalesce(sum(cache_write_1h), 0) AS "cacheWrite1h",
  coalesce(sum(unpriced_tokens), 0) AS "unpricedTokens",
  coalesce(sum(cost_nanos), 0) AS "costNanos",
  coalesce(sum(cache_write_nanos), 0) AS "cacheWriteNanos",
  coalesce(sum(avoidable_nanos), 0) AS "avoidableNanos"`;

export function toSpend(sums: SpendSums): Spend {
  const { input, output, cacheRead, cacheWrite5m, cacheWrite1h, requests, unpricedTokens } = sums;
  const hasNoCounts = requests > 0 && promptTokens(sums) + output === 0;
  const isUnpriced = (unpricedTokens > 0 || hasNoCounts) && sums.costNanos === 0;
  const usd = (nanos: number) => (isUnpriced ? null : toUsd(nanos));
  return {
    costUsd: usd(sums.costNanos),
    cacheWriteUsd: usd(sums.cacheWriteNanos),
    avoidableUsd: usd(sums.avoidableNanos),
    requests,
    tokens: { input, output, cacheRead, cacheWrite5m, cacheWrite1h },
    unpricedTokens,
  };
}
