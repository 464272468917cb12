import { sumOf } from "@/lib/common/lists";
import type { Spend } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import type { Billing } from "@/lib/model/billing";
import { BUCKET_MS, bucketOf, promptTokens, TOKEN_KINDS, toUsd } from "@/lib/model/usage";
import { computed, join, type Row, type RowOf, type Sql, sql } from "@/lib/server/db";
import { columnOf } from "@/lib/server/db/schema";
import { billingOf } from "../billing";
import { whereFilters } from "../filters";

/** What `usage_buckets` and `requests` both have. */
const USAGE_COLUMNS = sql`at, session_id, person_id, project, branch, model, agent_type, cause,
  input, output, cache_read, cache_write_5m, cache_write_1h,
  input_nanos, output_nanos, cache_read_nanos, cache_write_nanos, cost_nanos, avoidable_nanos,
  ttl, ttl_write_nanos, ttl_gap_tokens, ttl_gap_nanos, ${billingOf("part")} AS billing`;

export function within(filters: Filters, fromMs: number, toMs: number, alias = "part"): Sql {
  const iso = (atMs: number) => (Number.isFinite(atMs) ? new Date(atMs).toISOString() : undefined);
  return whereFilters({ ...filters, from: iso(fromMs), to: iso(toMs) }, { alias, model: "model", hasCredential: true });
}

const bucketsIn = (where: Sql) =>
  sql`SELECT ${USAGE_COLUMNS}, requests, unpriced_tokens FROM usage_buckets part WHERE ${where}`;

export const TOKEN_COUNT = sql`input + output + cache_read + cache_write_5m + cache_write_1h`;

const requestsIn = (where: Sql) => sql`
  SELECT ${USAGE_COLUMNS}, (thread <> 'unitemised')::int AS requests,
    CASE WHEN cost_nanos IS NULL THEN ${TOKEN_COUNT} ELSE 0 END AS unpriced_tokens
  FROM requests part WHERE ${where}`;

/** This period as `usageIn` gives it, but with a row for each request. */
export const requestsOf = (filters: Filters): Sql =>
  sql`(${requestsIn(whereFilters(filters, { alias: "part", model: "model", hasCredential: true }))})`;

/** The period's ends, and those of the whole buckets inside it. */
export function wholeBuckets({ from, to }: Filters) {
  const fromMs = from ? Date.parse(from) : -Infinity;
  const toMs = to ? Date.parse(to) : Infinity;
  return { fromMs, toMs, firstMs: bucketOf(fromMs + BUCKET_MS - 1), lastMs: bucketOf(toMs) };
}

/** Exactly this period, as a table to sum over: whole buckets inside it, single requests at its edges. */
export function usageIn(filters: Filters): Sql {
  const requestsBetween = (fromMs: number, toMs: number) => requestsIn(within(filters, fromMs, toMs));
  const { fromMs, toMs, firstMs, lastMs } = wholeBuckets(filters);
  if (firstMs >= lastMs) return sql`(${requestsBetween(fromMs, toMs)})`;
  const parts = [bucketsIn(within(filters, firstMs, lastMs))];
  if (fromMs < firstMs) parts.push(requestsBetween(fromMs, firstMs));
  if (lastMs < toMs) parts.push(requestsBetween(lastMs, toMs));
  return sql`(${join(parts, " UNION ALL ")})`;
}

/** Totals of columns of that table, under their fields' names. */
function sumsOf<Field extends keyof Row<"usage_buckets">>(...fields: Field[]) {
  const sums = fields.map((field) => [field, sql.raw(`coalesce(sum(${columnOf(field)}), 0)`)]);
  return computed<Record<Field, number>>(Object.fromEntries(sums));
}

const BILLING_SUMS = computed<Record<`${Billing}Nanos`, number>>({
  billedNanos: sql`coalesce(sum(cost_nanos) FILTER (WHERE billing = 'billed'), 0)`,
  subscriptionNanos: sql`coalesce(sum(cost_nanos) FILTER (WHERE billing = 'subscription'), 0)`,
});

const SUMMED = [
  ...TOKEN_KINDS,
  "requests",
  "unpricedTokens",
  "costNanos",
  "cacheWriteNanos",
  "avoidableNanos",
] as const;

export const SPEND_SUMS = sql`${BILLING_SUMS}, ${sumsOf(...SUMMED)}`;
type SpendSums = RowOf<typeof SPEND_SUMS>;

export function addSums(rows: SpendSums[]): SpendSums {
  const fields = [...SUMMED, "billedNanos", "subscriptionNanos"] as const;
  return Object.fromEntries(fields.map((field) => [field, sumOf(rows, (row) => row[field])])) as SpendSums;
}

export function toSpend(sums: SpendSums): Spend {
  const { input, output, cacheRead, cacheWrite5m, cacheWrite1h, requests, unpricedTokens } = sums;
  const hasNoCounts = requests > 0 && promptTokens(sums) + output === 0;
  const isUnpriced = (unpricedTokens > 0 || hasNoCounts) && sums.costNanos === 0;
  const usd = (nanos: number) => (isUnpriced ? null : toUsd(nanos));
  return {
    costUsd: usd(sums.costNanos),
    billedUsd: usd(sums.billedNanos),
    subscriptionUsd: usd(sums.subscriptionNanos),
    unknownBillingUsd: usd(sums.costNanos - sums.billedNanos - sums.subscriptionNanos),
    cacheWriteUsd: usd(sums.cacheWriteNanos),
    avoidableUsd: usd(sums.avoidableNanos),
    requests,
    tokens: { input, output, cacheRead, cacheWrite5m, cacheWrite1h },
    unpricedTokens,
  };
}
