import type { Filters } from "@/lib/model/api/filters";
import type { CarriedGroup } from "@/lib/model/context";
import { BUCKET_MS, bucketOf } from "@/lib/model/usage";
import { join, type Sql, sql } from "@/lib/server/db";
import { columnOf } from "@/lib/server/db/schema";
import { billingOf } from "../billing";
import { usageIn, wholeBuckets, within } from "../cost/usage";

/** The share of the bucket `part` that its requests in the period make up: by cost, or without a price by tokens. */
const shareInPeriod = (filters: Filters, fromMs: number, toMs: number): Sql => sql`(
  SELECT coalesce(sum(r.input_nanos + r.cache_read_nanos + r.cache_write_nanos)::float8 / nullif(part.prompt_nanos, 0),
    sum(r.input + r.cache_read + r.cache_write_5m + r.cache_write_1h)::float8 / nullif(part.prompt_tokens, 0), 0)
  FROM requests r
  WHERE r.session_id = part.session_id AND r.segment = part.segment AND r.thread IN ('main', 'subagent')
    AND (r.model, r.branch, r.credential) IS NOT DISTINCT FROM (part.model, part.branch, part.credential)
    AND ${within(filters, fromMs, toMs, "r")})`;

/**
 * The context buckets of a period, each with the `weight` at which it counts. Requests do not keep their own parts, so a
 * bucket that an end of the period cuts through counts by its share.
 */
export function contextIn(filters: Filters, condition: Sql = sql`TRUE`): Sql {
  const select = (weight: Sql, where: Sql) =>
    sql`SELECT part.*, ${weight}::float8 AS weight FROM context_buckets part WHERE ${condition} AND ${where}`;
  const { fromMs, toMs, firstMs, lastMs } = wholeBuckets(filters);
  const parts = [select(sql`1`, within(filters, firstMs, lastMs))];
  const edges = [fromMs, toMs].filter((atMs) => Number.isFinite(atMs) && bucketOf(atMs) !== atMs);
  for (const startMs of new Set(edges.map(bucketOf))) {
    const endMs = startMs + BUCKET_MS;
    const weight = shareInPeriod(filters, Math.max(fromMs, startMs), Math.min(toMs, endMs));
    // A request's team goes by its own time.
    parts.push(select(weight, within({ ...filters, team: undefined }, startMs, endMs)));
  }
  return sql`(${join(parts, " UNION ALL ")})`;
}

/** Each skill's or server's share of the buckets of a period, as `share` beside its `bucket`. */
export const sharesIn = (filters: Filters, grouping: CarriedGroup): Sql => sql`
  ${contextIn(filters, sql`part.shares IS NOT NULL`)} bucket
  CROSS JOIN jsonb_to_recordset(bucket.shares) AS share("grouping" text, key text, requests int, input bigint,
    "cacheRead" bigint, "cacheWrite5m" bigint, "cacheWrite1h" bigint, "unpricedTokens" bigint, "costNanos" bigint,
    "cacheWriteNanos" bigint, "avoidableNanos" bigint, "resultTokens" bigint, "resultNanos" bigint)
  WHERE share."grouping" = ${grouping} AND bucket.weight > 0`;

const SHARED_FIELDS = [
  "requests",
  "input",
  "cacheRead",
  "cacheWrite5m",
  "cacheWrite1h",
  "unpricedTokens",
  "costNanos",
  "cacheWriteNanos",
  "avoidableNanos",
] as const;

/**
 * A period's usage with the column `carried`: what a skill or server made up of the prompts is moved from the null key to
 * its own, so the rows add up to the same total.
 */
export function usageByCarried(filters: Filters, grouping: CarriedGroup): Sql {
  const each = (expression: (field: string) => string) => sql.raw(SHARED_FIELDS.map(expression).join(", "));
  return sql`(
    SELECT NULL AS carried, billing, output, ${each(columnOf)} FROM ${usageIn(filters)} whole
    UNION ALL
    SELECT CASE WHEN sign > 0 THEN key END, billing, 0, ${each((field) => `sign * ${columnOf(field)}`)}
    FROM (VALUES (1), (-1)) moved(sign), (
      SELECT share.key, ${billingOf("bucket")} AS billing,
        ${each((field) => `floor(sum(share."${field}" * bucket.weight))::bigint AS ${columnOf(field)}`)}
      FROM ${sharesIn(filters, grouping)} GROUP BY 1, 2
    ) shares)`;
}
