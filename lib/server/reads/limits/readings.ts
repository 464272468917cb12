import { MINUTE_MS } from "@/lib/common/time";
import { type LimitWindow, WINDOW_MS } from "@/lib/model/plan-limits";
import { columns, type Queryable, sql } from "@/lib/server/db";

/** By this much two reports of one reset may differ, and a sender's clock may run ahead. */
export const SLACK_MS = 10 * MINUTE_MS;

export interface Reading {
  sessionId: string;
  at: number;
  resetsAt: number;
  usedPercent: number;
}

export const isSameReset = (a: number, b: number): boolean => Math.abs(a - b) <= SLACK_MS;

const goesOnFrom = (last: Reading, next: Reading): boolean =>
  isSameReset(last.resetsAt, next.resetsAt) ? next.usedPercent >= last.usedPercent : next.resetsAt > last.resetsAt;

/**
 * Drops stale readings from a list in time order. A session reports what its own last response said, however old that
 * is, so a step back counts only if the session has had a response since the reading that stands. It has if it has
 * reported in between, as only changes are recorded. That is how a raised limit or another account shows.
 */
export function withoutStale(readings: Reading[]): Reading[] {
  const kept: Reading[] = [];
  const reportedAt = new Map<string, number>();
  for (const reading of readings) {
    const last = kept.at(-1);
    const isFresh = last && reading.resetsAt > reading.at && (reportedAt.get(reading.sessionId) ?? 0) >= last.at;
    if (!last || isFresh || goesOnFrom(last, reading)) kept.push(reading);
    reportedAt.set(reading.sessionId, reading.at);
  }
  return kept;
}

/** A person's readings in the length of one window, up to their last before `untilMs`, without the stale ones. */
export async function loadReadings(db: Queryable, personId: string, window: LimitWindow, untilMs: number) {
  const theirs = sql`person_id = ${personId} AND window_name = ${window} AND at <= ${new Date(untilMs + SLACK_MS)}`;
  const rows = await db.query(sql`
    SELECT ${columns("limit_readings", "sessionId", "at", "resetsAt", "usedPercent")} FROM limit_readings
    WHERE ${theirs}
      AND at >= (SELECT max(at) FROM limit_readings WHERE ${theirs}) - make_interval(secs => ${WINDOW_MS[window] / 1000})
    ORDER BY at, resets_at, used_percent`);
  return withoutStale(rows.map((row) => ({ ...row, at: row.at.getTime(), resetsAt: row.resetsAt.getTime() })));
}
