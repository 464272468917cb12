import { HOUR_MS, MINUTE_MS } from "@/lib/common/time";
import { columns, computed, type Db, type Queryable, queryOne, sql } from "@/lib/server/db";
import type { Job } from "@/lib/server/jobs";
import { decodeFacts } from "@/lib/server/store/chunk";
import { queueRebuildWhere } from "@/lib/server/store/queue";

/** By this much the clocks of two machines may differ. */
const SKEW_MS = 10 * MINUTE_MS;

interface Times {
  startedAt: number;
  lastAt: number;
}

async function lastRecordUntil(db: Queryable, sessionId: string, until: Date, now: Date): Promise<number> {
  const times = computed<{ pastAt: Date | null; receivedAt: Date }>({
    pastAt: sql`max(last_at) FILTER (WHERE last_at <= ${until})`,
    receivedAt: sql`least(max(received_at), ${now})`,
  });
  const [{ pastAt, receivedAt }, mixed] = await Promise.all([
    queryOne(db, sql`SELECT ${times} FROM chunks WHERE session_id = ${sessionId}`),
    db.query(sql`
      SELECT ${columns("chunks", "facts", "firstAt")} FROM chunks
      WHERE session_id = ${sessionId} AND first_at <= ${until} AND last_at > ${until}`),
  ]);
  let lastAt = pastAt?.getTime();
  for (const chunk of mixed) {
    for (const { at } of [{ at: chunk.firstAt.getTime() }, ...(await decodeFacts({ ...chunk, texts: null }))])
      if (at <= until.getTime()) lastAt = Math.max(at, lastAt ?? at);
  }
  return lastAt ?? receivedAt.getTime();
}

/**
 * A record dated in the future keeps its date, but does not count as the session's last activity, by which lists sort
 * and statuses age. A session that has only such records is dated by their arrival.
 */
export async function withoutFuture<Row extends Times>(
  db: Queryable,
  sessionId: string,
  row: Row,
  now: Date,
): Promise<Row> {
  const until = new Date(now.getTime() + SKEW_MS);
  if (row.lastAt <= until.getTime()) return row;
  const lastAt = await lastRecordUntil(db, sessionId, until, now);
  return { ...row, startedAt: Math.min(row.startedAt, lastAt), lastAt };
}

/** Sessions that were derived under a clock that was ahead, or that hold a record whose time has come since. */
export function queueMisdated(db: Db, now: Date): Promise<void> {
  const skew = sql.raw(`interval '${SKEW_MS} milliseconds'`);
  const isMisdated = sql`last_at > ${new Date(now.getTime() + SKEW_MS)} OR EXISTS (
    SELECT FROM chunks c WHERE c.session_id = s.session_id AND c.last_at > s.derived_at + ${skew} AND c.last_at <= ${now})`;
  return queueRebuildWhere(db, isMisdated);
}

export const misdatedJob: Job = { name: "misdated", everyMs: HOUR_MS, run: (db) => queueMisdated(db, new Date()) };
