import { daysBetween } from "@/lib/common/calendar";
import { formatDay, formatMinute, formatPercent, sentenceCase, type Time } from "@/lib/display/format";
import { LIMIT_WINDOWS, WINDOW_NAMES } from "@/lib/model/plan-limits";

export const formatUsed = (percent: number | null | undefined): string =>
  formatPercent(percent == null ? null : percent / 100);

/** Jan 2, 14:03 */
export const formatMoment = (at: Time): string => `${formatDay(at)}, ${formatMinute(at)}`;

/** "at 14:03" today, else "on Jan 2, 14:03". */
export const formatWhen = (at: Time, nowMs: number): string =>
  daysBetween(new Date(at), nowMs) === 0 ? `at ${formatMinute(at)}` : `on ${formatMoment(at)}`;

/** A hit can name a window that has no percentage, such as `seven_day_opus`. */
export function limitName(name: string | null): string {
  const window = LIMIT_WINDOWS.find((known) => name?.startsWith(known));
  if (!name || !window) return name ? sentenceCase(name) : "Plan limit";
  return WINDOW_NAMES[window] + (name === window ? "" : ` for ${sentenceCase(name.slice(window.length + 1))}`);
}
