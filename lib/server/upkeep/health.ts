import { MINUTE_MS } from "@/lib/common/time";
import { computed, type Queryable, queryOne, sql } from "@/lib/server/db";
import { VIEWS_PROBLEM } from "@/lib/server/db/own-views";

const STALLED_AFTER_MS = 5 * MINUTE_MS;

export interface Progress {
  pending: number;
  setAside: number;
  viewsProblem: string | null;
  isStalled: boolean;
}

/**
 * Deriving has stalled if work has waited for five minutes in which this process ran and no process derived anything.
 * A time that lies ahead was written by a wrong clock: it shows no progress, and its work is not new.
 */
export function readProgress(db: Queryable, now: Date, uptimeMs: number): Promise<Progress> {
  const recently = sql`
    BETWEEN ${new Date(now.getTime() - STALLED_AFTER_MS)} AND ${new Date(now.getTime() + STALLED_AFTER_MS)}`;
  const progress = computed<Progress>({
    pending: sql`(SELECT count(*) FROM pending)`,
    setAside: sql`(SELECT count(*) FROM faults)`,
    viewsProblem: sql`(SELECT value ->> 'problem' FROM settings WHERE key = ${VIEWS_PROBLEM})`,
    isStalled: sql`${uptimeMs >= STALLED_AFTER_MS}::boolean
      AND NOT EXISTS (SELECT 1 FROM sessions WHERE derived_at ${recently})
      AND EXISTS (SELECT 1 FROM pending WHERE queued_at NOT ${recently})`,
  });
  return queryOne(db, sql`SELECT ${progress}`);
}

/** Changes no row. Unlike a look at the setting, its failure also rids the pool of a connection that is out of date. */
export const tryWriting = (db: Queryable) => db.query(sql`DELETE FROM settings WHERE false`);
