import type { Advice } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import { toUsd } from "@/lib/model/usage";
import { computed, type Queryable, queryOne, sql } from "@/lib/server/db";
import { getContextAdvice } from "../context/advice";
import { getSubscription } from "../limits/get-plan";
import { type Habit, type ThreadUsage, workOutAdvice } from "./advice-rules";
import { SUBSETS, whereSwitches } from "./switch-subsets";
import { SPEND_SUMS, usageIn } from "./usage";

const AT_STARTS = sql`FILTER (WHERE cause = 'first_request')`;
const THREAD_USAGE = computed<ThreadUsage>({
  ttl: sql`ttl`,
  writeTokens: sql`sum(CASE ttl WHEN '5m' THEN cache_write_5m - ttl_gap_tokens ELSE cache_write_1h END)`,
  writeNanos: sql`sum(ttl_write_nanos)`,
  gapTokens: sql`sum(ttl_gap_tokens)`,
  gapNanos: sql`sum(ttl_gap_nanos)`,
  starts: sql`coalesce(sum(requests) ${AT_STARTS}, 0)`,
  startTokens: sql`coalesce(sum(cache_write_5m + cache_write_1h) ${AT_STARTS}, 0)`,
  startNanos: sql`coalesce(sum(cache_write_nanos) ${AT_STARTS}, 0)`,
});
const HABIT = computed<Habit>({
  count: sql`count(*)`,
  tokens: sql`coalesce(sum(written_tokens), 0)`,
  actualNanos: sql`coalesce(sum(actual_nanos), 0)`,
  extraNanos: sql`coalesce(sum(extra_nanos), 0)`,
});

function getThreadUsage(db: Queryable, filters: Filters): Promise<ThreadUsage[]> {
  return db.query(sql`
    SELECT ${THREAD_USAGE} FROM ${usageIn(filters)} usage WHERE ttl IS NOT NULL GROUP BY 1 ORDER BY 1`);
}

/** Only settled entries count: advice rests on what was paid. */
function getHabit(db: Queryable, filters: Filters, subset: "cold" | "round-trips"): Promise<Habit> {
  return queryOne(
    db,
    sql`
    SELECT ${HABIT} FROM switches s
    WHERE counted AND extra_nanos IS NOT NULL AND ${whereSwitches(filters)} AND ${SUBSETS[subset]}`,
  );
}

export async function getAdvice(db: Queryable, filters: Filters): Promise<Advice[]> {
  const [usage, coldResumes, roundTrips, onContext] = await Promise.all([
    getThreadUsage(db, filters),
    getHabit(db, filters, "cold"),
    getHabit(db, filters, "round-trips"),
    getContextAdvice(db, filters),
  ]);
  return workOutAdvice(usage, coldResumes, roundTrips, onContext);
}

/** A subscription bills no dollars, so its advice also gives the whole of which each saving is a share. */
export async function getAdviceFor(db: Queryable, personId: string, filters: Filters, now: Date): Promise<Advice[]> {
  const [advice, plan] = await Promise.all([getAdvice(db, filters), getSubscription(db, personId, filters, now)]);
  if (!plan.coversFilters) return advice;
  const { costNanos } = await queryOne(db, sql`SELECT ${SPEND_SUMS} FROM ${usageIn(filters)} usage`);
  return costNanos > 0 ? advice.map((item) => ({ ...item, planUseUsd: toUsd(costNanos) })) : advice;
}
