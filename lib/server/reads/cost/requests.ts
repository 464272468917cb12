import type { Moment, RequestRow, RequestsQuery } from "@/lib/model/api/cost-rows";
import { TOKEN_KINDS, toUsd } from "@/lib/model/usage";
import { columns, computed, empty, type Queryable, type RowOf, raw, type Sql, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { billingOf } from "../billing";
import { equalsFilter, whereFilters } from "../filters";
import { listMoments } from "../moments";
import { IS_INEXACT } from "./caveats";
import { CAUSE_KEY } from "./groups";
import { pullRequestJoins, pullRequestOf } from "./pull-requests";

const STORED = sql`${columns("requests r", "model", "thread", "agentType AS subagent", "fast", "caveat", "gapMs")},
  ${columns("requests r", "cause", "causeInferred AS inferred", "missCause AS clientCause", "rewrittenTokens")},
  ${columns("requests r", ...TOKEN_KINDS, "costNanos", "cacheWriteNanos", "estimatedNanos", "avoidableNanos", "caveatNanos")},
  ${computed<Pick<RequestRow, "billing">>({ billing: billingOf("r") })}`;

const SUBSETS: Record<NonNullable<RequestsQuery["only"]>, Sql> = {
  avoidable: sql`rewritten_tokens > 0`,
  unpriced: sql`cost_nanos IS NULL`,
  inexact: IS_INEXACT,
  "ttl-1h": sql`ttl = '5m' AND ttl_gap_tokens > 0`,
  "ttl-5m": sql`ttl = '1h' AND ttl_gap_tokens > 0`,
};

function describe(stored: RowOf<typeof STORED> & Moment): RequestRow {
  const { input, output, cacheRead, cacheWrite5m, cacheWrite1h, ...rest } = stored;
  const { costNanos, cacheWriteNanos, estimatedNanos, avoidableNanos, caveatNanos, ...row } = rest;
  return {
    tokens: cacheWrite5m + cacheWrite1h,
    usd: toUsd(cacheWriteNanos),
    estimatedUsd: toUsd(estimatedNanos),
    avoidableUsd: toUsd(avoidableNanos),
    usage: { input, output, cacheRead, cacheWrite5m, cacheWrite1h },
    costUsd: toUsd(costNanos),
    caveatUsd: toUsd(caveatNanos),
    ...row,
  };
}

/** Every request, or the cache ledger: those that wrote, ranked by their write. */
export function listRequests(db: Queryable, viewer: Viewer, query: RequestsQuery, scope: "all" | "writes") {
  const where = sql`${whereFilters(query, { alias: "r", model: "model", hasCredential: true })}
    ${scope === "writes" ? sql`AND cause IS NOT NULL` : empty}
    ${query.only ? sql`AND ${SUBSETS[query.only]}` : empty}
    ${equalsFilter(CAUSE_KEY, query.cause)}
    ${equalsFilter(raw(pullRequestOf("r")), query.pullRequest)}
    ${equalsFilter(sql`agent_type`, query.subagent)}`;
  const cost = sql`coalesce(${scope === "writes" ? sql`cache_write_nanos` : sql`cost_nanos`}, 0)`;
  const from = sql`requests r ${query.pullRequest ? raw(pullRequestJoins("r")) : empty}`;
  return listMoments(db, viewer, query, { from, select: STORED, where, cost }, describe);
}
