import { previousPeriod } from "@/lib/common/calendar";
import type { CostSummary, Spend } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import { columns, computed, countAs, type Queryable, queryOne, sql } from "@/lib/server/db";
import { getRatesInUse } from "@/lib/server/watch/prices/rates-in-use";
import { whereFilters } from "../filters";
import { whereSessions } from "../sessions/where-sessions";
import { listCaveats } from "./caveats";
import { getSwitchTotals } from "./switch-totals";
import { SPEND_SUMS, TOKEN_COUNT, toSpend, usageIn } from "./usage";

const UNKNOWN_DOLLARS: Record<Extract<keyof Spend, `${string}Usd`>, null> = {
  costUsd: null,
  billedUsd: null,
  subscriptionUsd: null,
  unknownBillingUsd: null,
  cacheWriteUsd: null,
  avoidableUsd: null,
};

async function getSpend(db: Queryable, filters: Filters): Promise<Spend> {
  const sums = await queryOne(db, sql`SELECT ${SPEND_SUMS} FROM ${usageIn(filters)} usage`);
  return toSpend(sums);
}

/** The tokens of a request with an invalid count are unpriced too, but no price would help them. */
export function listUnpricedModels(db: Queryable, filters: Filters): Promise<CostSummary["unpricedModels"]> {
  return db.query(sql`
    SELECT ${columns("requests unpriced", "model")}, ${computed<{ tokens: number }>({ tokens: sql`sum(tokens)` })} FROM (
      SELECT model, unpriced_tokens AS tokens FROM ${usageIn(filters)} usage WHERE unpriced_tokens > 0
      UNION ALL
      SELECT model, -(${TOKEN_COUNT}) FROM requests r
      WHERE caveat = 'unreadable' AND ${whereFilters(filters, { alias: "r", model: "model", hasCredential: true })}
    ) unpriced GROUP BY 1 HAVING sum(tokens) > 0 ORDER BY 2 DESC, 1 LIMIT 100`);
}

async function countSessionsWithoutUsage(db: Queryable, filters: Filters): Promise<number> {
  const { count } = await queryOne(
    db,
    sql`
    SELECT ${countAs("count")} FROM sessions s
    WHERE input IS NULL AND prompts + tool_calls > 0 AND NOT sources && '{transcript,otlp}'
      AND ${whereSessions(filters)}`,
  );
  return count;
}

async function countUnitemisedRows(db: Queryable, filters: Filters): Promise<number> {
  const where = whereFilters(filters, { alias: "r", model: "model", hasCredential: true });
  return (await queryOne(db, sql`SELECT ${countAs("count")} FROM requests r WHERE thread = 'unitemised' AND ${where}`))
    .count;
}

export function periodBefore({ from, to, tz = "UTC" }: Filters, now: Date): { from: string; to: string } | null {
  const before = from ? previousPeriod({ from: new Date(from), to: new Date(to ?? now) }, now, tz) : null;
  const iso = (at: Date) => new Date(Math.max(0, at.getTime())).toISOString();
  return before && { from: iso(before.from), to: iso(before.to) };
}

/** `known` has the two periods' spend, where the caller has read it already. */
export async function getCostSummary(
  db: Queryable,
  filters: Filters,
  now: Date,
  known?: Record<"spend" | "earlier", Spend>,
): Promise<CostSummary> {
  const before = periodBefore(filters, now);
  const [spend, earlier, switches, resumes, caveats, sessionsWithoutUsage, rates, unitemisedRows] = await Promise.all([
    known?.spend ?? getSpend(db, filters),
    before && (known?.earlier ?? getSpend(db, { ...filters, ...before })),
    getSwitchTotals(db, filters, "switch"),
    getSwitchTotals(db, filters, "resume"),
    listCaveats(db, filters),
    countSessionsWithoutUsage(db, filters),
    getRatesInUse(db, { ...filters, from: before?.from ?? filters.from }),
    countUnitemisedRows(db, filters),
  ]);
  const unpricedModels = spend.unpricedTokens > 0 ? await listUnpricedModels(db, filters) : [];
  const isUnknown = spend.requests === 0 && spend.costUsd === 0 && sessionsWithoutUsage > 0;
  if (isUnknown) Object.assign(spend, UNKNOWN_DOLLARS);
  const previous = before && earlier && { ...before, ...earlier };
  return { spend, previous, switches, resumes, unpricedModels, caveats, sessionsWithoutUsage, rates, unitemisedRows };
}
