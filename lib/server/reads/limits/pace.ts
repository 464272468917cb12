import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/common/time";
import type { Limit } from "@/lib/model/api/limits";
import type { LimitWindow } from "@/lib/model/plan-limits";
import { isSameReset, type Reading } from "./readings";

/** A week's pace has to take in a night, or each working morning would seem to use the week up. */
const EVIDENCE: Record<LimitWindow, { lookBackMs: number; leastSpanMs: number; mostSilenceMs: number }> = {
  five_hour: { lookBackMs: HOUR_MS, leastSpanMs: 10 * MINUTE_MS, mostSilenceMs: 20 * MINUTE_MS },
  seven_day: { lookBackMs: 3 * DAY_MS, leastSpanMs: DAY_MS, mostSilenceMs: DAY_MS },
};
/** Percentages come as whole numbers, so fewer would be mostly rounding. */
const LEAST_VALUES = 3;

/** A session's first report may be hours old, and a rise from it would be far too steep. Its second is a change. */
function fromFirstChange(readings: Reading[]): Reading[] {
  const seen = new Set<string>();
  for (const [index, { sessionId }] of readings.entries()) {
    if (seen.has(sessionId)) return readings.slice(index);
    seen.add(sessionId);
  }
  return [];
}

/** The recent rise, carried forward. A pause since the last reading counts as time in which nothing was used. */
export function paceOf(window: LimitWindow, readings: Reading[], nowMs: number): Limit["pace"] {
  const { lookBackMs, leastSpanMs, mostSilenceMs } = EVIDENCE[window];
  const last = readings.at(-1);
  if (!last || last.resetsAt <= nowMs || last.usedPercent >= 100 || nowMs - last.at > mostSilenceMs) return null;
  const ofWindow = fromFirstChange(readings).filter(
    ({ at, resetsAt }) => at >= nowMs - lookBackMs && isSameReset(resetsAt, last.resetsAt),
  );
  const recent = ofWindow.slice(ofWindow.findLastIndex(({ usedPercent }) => usedPercent > last.usedPercent) + 1);
  const [first = last] = recent;
  const values = new Set(recent.map(({ usedPercent }) => usedPercent));
  const rise = last.usedPercent - first.usedPercent;
  if (values.size < LEAST_VALUES || rise <= 0 || last.at - first.at < leastSpanMs) return null;

  const untilMs = Math.max(nowMs, last.at);
  const perMs = rise / (untilMs - first.at);
  const reachedMs = untilMs + (100 - last.usedPercent) / perMs;
  return {
    percentPerHour: perMs * HOUR_MS,
    since: new Date(first.at).toISOString(),
    reachesLimitAt: reachedMs < last.resetsAt ? new Date(reachedMs).toISOString() : null,
  };
}
