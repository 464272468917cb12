import type { Advice } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import { type Queryable, queryOne, sql } from "@/lib/server/db";
import { type Habit, type ThreadUsage, workOutAdvice } from "./advice-rules";
import { SUBSETS, whereSwitches } from "./switch-subsets";
import { usageIn } from "./usage";

function getThreadUsage(db: Queryable, filters: Filters): Promise<ThreadUsage[]> {
  return db.query(sql`
    SELECT ttl,
      sum(CASE ttl WHEN '5m' THEN cache_write_5m - ttl_gap_tokens ELSE cache_write_1h END) AS "writeTokens",
      sum(ttl_write_nanos) AS "writeNanos", sum(ttl_gap_tokens) AS "gapTokens", sum(ttl_gap_nanos) AS "gapNanos",
      coalesce(sum(requests) FILTER (WHERE cause = 'first_request'), 0) AS starts,
      coalesce(sum(cache_write_5m + cache_write_1h) FILTER (WHERE cause = 'first_request'), 0) AS "startTokens",
      coalesce(sum(cache_write_nanos) FILTER (WHERE cause = 'first_request'), 0) AS "startNanos"
    FROM ${usageIn(filters)} usage WHERE ttl IS NOT NULL GROUP BY 1 ORDER BY 1`);
}

/** Only settled entries count: advice rests on what was paid. */
function getHabit(db: Queryable, filters: Filters, subset: "cold" | "round-trips"): Promise<Habit> {
  return queryOne(
    db,
    sql`
    SELECT count(*), coalesce(sum(written_tokens), 0) AS tokens,
      coalesce(sum(actual_nanos), 0) AS "actualNanos", coalesce(sum(extra_nanos), 0) AS "extraNanos"
    FROM switches s
    WHERE counted AND extra_nanos IS NOT NULL AND ${whereSwitches(filters)} AND ${SUBSETS[subset]}`,
  );
}

export async function getAdvice(db: Queryable, filters: Filters): Promise<Advice[]> {
  const [usage, coldResumes, roundTrips] = await Promise.all([
    getThreadUsage(db, filters),
    getHabit(db, filters, "cold"),
    getHabit(db, filters, "round-trips"),
  ]);
  return workOutAdvice(usage, coldResumes, roundTrips);
}
