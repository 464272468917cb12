// Spend across sessions, so that a team's totals cost the same however many sessions it has. A total is never added
// to: whoever changes a bucket marks its time as stale, and reads go to the buckets until it is summed again.

import { randomUUID } from "node:crypto";
import { type Db, type Queryable, queryOne, type Sql, sql } from "@/lib/server/db";
import type { Job } from "@/lib/server/jobs";

const REFRESH_LOCK = 4747_0002;
/** Bounds the time for which a refresh holds the embedded database. */
const TIMES_PER_REFRESH = 500;

/** What `spend_totals`, `usage_buckets` and `requests` all have to add up. */
export const AMOUNTS = [
  "input",
  "output",
  "cache_read",
  "cache_write_5m",
  "cache_write_1h",
  "input_nanos",
  "output_nanos",
  "cache_read_nanos",
  "cache_write_nanos",
  "cost_nanos",
  "avoidable_nanos",
];
const SUMMED = [...AMOUNTS, "requests", "unpriced_tokens"];
const COLUMNS = sql.raw(`at, model, ${SUMMED.join(", ")}`);
const SUMS = sql.raw(SUMMED.map((column) => `sum(${column})`).join(", "));

/** Call it in the transaction that changes usage buckets: before some are deleted, and after some are inserted. */
export function markStale(tx: Queryable, buckets: Sql): Promise<unknown> {
  return tx.query(sql`
    INSERT INTO stale_totals (at, id) SELECT DISTINCT at, ${randomUUID()}::text FROM usage_buckets WHERE ${buckets}`);
}

/** Rows that add up to what the usage buckets do. `where` may test `part.at` and `part.model`. */
export const totalsIn = (where: Sql): Sql => sql`(
  WITH stale AS MATERIALIZED (SELECT DISTINCT at FROM stale_totals)
  SELECT ${COLUMNS} FROM spend_totals part WHERE ${where} AND at NOT IN (SELECT at FROM stale)
  UNION ALL
  SELECT ${COLUMNS} FROM usage_buckets part WHERE ${where} AND at = ANY(ARRAY(SELECT at FROM stale)))`;

/** False if another process is at it: of two at once, the one that read first could write last. */
async function sumAgain(tx: Queryable, times: Date[]): Promise<boolean> {
  const lock = sql`SELECT pg_try_advisory_xact_lock(${REFRESH_LOCK}::bigint) AS "isLocked"`;
  if (!(await queryOne<{ isLocked: boolean }>(tx, lock)).isLocked) return false;
  const atThese = sql`at = ANY(${times}::timestamptz[])`;
  // The marks go first, so that a change which the sums do not see keeps its own.
  await tx.query(sql`DELETE FROM stale_totals WHERE ${atThese}`);
  await tx.query(sql`DELETE FROM spend_totals WHERE ${atThese}`);
  await tx.query(sql`
    INSERT INTO spend_totals (${COLUMNS}) SELECT at, model, ${SUMS} FROM usage_buckets WHERE ${atThese} GROUP BY 1, 2`);
  return true;
}

export async function refreshTotals(db: Db, stopping?: AbortSignal): Promise<void> {
  while (!stopping?.aborted) {
    const stale = await db.query<{ at: Date }>(sql`SELECT DISTINCT at FROM stale_totals LIMIT ${TIMES_PER_REFRESH}`);
    const times = stale.map(({ at }) => at);
    const isDone = times.length > 0 && (await db.transaction((tx) => sumAgain(tx, times)));
    if (!isDone || times.length < TIMES_PER_REFRESH) return;
  }
}

export const totalsJob: Job = { name: "totals", everyMs: 2000, run: refreshTotals };
