import type { Moment, RequestRow, RequestsQuery } from "@/lib/model/api/cost-rows";
import type { Page } from "@/lib/model/api/page";
import { toUsd } from "@/lib/model/usage";
import { empty, type Queryable, type Sql, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { equalsFilter, whereFilters } from "../filters";
import { listMoments } from "../moments";
import { IS_INEXACT } from "./caveats";
import { CAUSE_KEY } from "./groups";

type Stored = Pick<RequestRow, "model" | "thread" | "fast" | "cause" | "caveat"> &
  Record<"input" | "output" | "cache_read" | "cache_write_5m" | "cache_write_1h" | "rewritten_tokens", number> &
  Record<
    "cost_nanos" | "cache_write_nanos" | "estimated_nanos" | "avoidable_nanos" | "caveat_nanos" | "gap_ms",
    number | null
  > &
  Record<"agent_type" | "miss_cause", string | null> & { cause_inferred: boolean };

const SUBSETS: Record<NonNullable<RequestsQuery["only"]>, Sql> = {
  avoidable: sql`rewritten_tokens > 0`,
  unpriced: sql`cost_nanos IS NULL`,
  inexact: IS_INEXACT,
  "ttl-1h": sql`ttl = '5m' AND ttl_gap_tokens > 0`,
  "ttl-5m": sql`ttl = '1h' AND ttl_gap_tokens > 0`,
};

function describe(row: Stored): Omit<RequestRow, keyof Moment> {
  const { input, output, cache_read: cacheRead, cache_write_5m: cacheWrite5m, cache_write_1h: cacheWrite1h } = row;
  return {
    cause: row.cause,
    inferred: row.cause_inferred,
    clientCause: row.miss_cause,
    tokens: cacheWrite5m + cacheWrite1h,
    usd: toUsd(row.cache_write_nanos),
    estimatedUsd: toUsd(row.estimated_nanos),
    rewrittenTokens: row.rewritten_tokens,
    avoidableUsd: toUsd(row.avoidable_nanos),
    model: row.model,
    thread: row.thread,
    subagent: row.agent_type,
    fast: row.fast,
    usage: { input, output, cacheRead, cacheWrite5m, cacheWrite1h },
    costUsd: toUsd(row.cost_nanos),
    caveat: row.caveat,
    caveatUsd: toUsd(row.caveat_nanos),
    gapMs: row.gap_ms,
  };
}

/** Every request, or the cache ledger: those that wrote, ranked by their write. */
export function listRequests(
  db: Queryable,
  viewer: Viewer,
  query: RequestsQuery,
  scope: "all" | "writes",
): Promise<Page<RequestRow>> {
  const where = sql`${whereFilters(query, { alias: "r", model: "model" })}
    ${scope === "writes" ? sql`AND cause IS NOT NULL` : empty}
    ${query.only ? sql`AND ${SUBSETS[query.only]}` : empty}
    ${equalsFilter(CAUSE_KEY, query.cause)}
    ${equalsFilter(sql`agent_type`, query.subagent)}`;
  const cost = sql`coalesce(${scope === "writes" ? sql`cache_write_nanos` : sql`cost_nanos`}, 0)`;
  return listMoments(db, viewer, query, { from: sql`requests r`, where, spanId: sql`span_id`, cost }, describe);
}
