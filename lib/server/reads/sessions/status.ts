import { ABANDONED_AFTER_MS, IDLE_AFTER_MS, type SessionStatus } from "@/lib/model/session-status";
import { empty, type Sql, sql } from "@/lib/server/db";

const before = (now: Date, ms: number) => new Date(now.getTime() - ms);

/** The status of `sessions s`: its last known state, aged by the silence since. */
export function statusAt(now: Date): Sql {
  return sql`CASE
    WHEN s.state = 'ended' THEN 'ended'
    WHEN s.last_at < ${before(now, ABANDONED_AFTER_MS)}
      THEN CASE WHEN 'hook' = ANY (s.sources) THEN 'abandoned' ELSE 'inactive' END
    WHEN s.state = 'working' AND s.last_at < ${before(now, IDLE_AFTER_MS)} THEN 'idle'
    ELSE s.state END`;
}

const OPEN: SessionStatus[] = ["working", "waiting", "idle"];

export function hasStatus(statuses: SessionStatus[], now: Date): Sql {
  // The bound changes no answer. It lets the index skip all history when only open sessions are wanted.
  const onlyOpen = statuses.every((status) => OPEN.includes(status));
  const bound = onlyOpen ? sql`AND s.last_at >= ${before(now, ABANDONED_AFTER_MS)}` : empty;
  return sql`${statusAt(now)} = ANY (${statuses}::text[]) ${bound}`;
}
