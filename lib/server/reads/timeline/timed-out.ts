import { ABANDONED_AFTER_MS, IDLE_AFTER_MS } from "@/lib/model/session-status";
import type { StoredSpan } from "@/lib/model/span";
import { computed, type Queryable, type Sql, sql } from "@/lib/server/db";

// Derive has no clock, so the last work of a session that just stops is stored as open. Reads age it.

/** What a session's silence has ended: its turn, or also what it runs in the background. */
export type TimedOut = "turn" | "all" | null;

/** For `sessions s`. It follows the session's status. */
export function timedOutAt(now: Date | Sql): Sql {
  const silentFor = (ms: number) => sql`s.last_at < ${now}::timestamptz - ${sql.raw(`interval '${ms} ms'`)}`;
  return sql`CASE
    WHEN s.state = 'ended' THEN NULL
    WHEN ${silentFor(ABANDONED_AFTER_MS)} THEN 'all'
    WHEN s.state = 'working' AND ${silentFor(IDLE_AFTER_MS)} THEN 'turn' END`;
}

/** The status of a row of `tool_calls t`, as closeTimedOut gives it for the call's span. */
export const callStatusAt = (now: Date | Sql): Sql => sql`CASE WHEN t.status = 'open' AND EXISTS (
  SELECT FROM sessions s WHERE s.session_id = t.session_id
    AND ${timedOutAt(now)} IN ('all', CASE WHEN NOT t.background THEN 'turn' END)) THEN 'unknown' ELSE t.status END`;

export async function readTimedOut(db: Queryable, sessionId: string, now: Date): Promise<TimedOut> {
  const timedOut = computed<{ timedOut: TimedOut }>({ timedOut: timedOutAt(now) });
  const [row] = await db.query(sql`SELECT ${timedOut} FROM sessions s WHERE session_id = ${sessionId}`);
  return row?.timedOut ?? null;
}

/** A switch that is open is pending, which only the session's next step settles. */
export function closeTimedOut(spans: StoredSpan[], timedOut: TimedOut): StoredSpan[] {
  if (!timedOut) return spans;
  const hasTimedOut = ({ status, kind, background }: StoredSpan) =>
    status === "open" && kind !== "switch" && (timedOut === "all" || !background);
  return spans.map((span) => (hasTimedOut(span) ? { ...span, status: "unknown" } : span));
}
