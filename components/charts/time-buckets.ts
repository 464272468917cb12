import { parseDay, startOf } from "@/lib/common/calendar";
import { DAY_MS } from "@/lib/common/time";
import { formatDate, formatDay, formatMinute, formatMonth } from "@/lib/display/format";
import { type Period, startOfHour } from "@/lib/display/range";
import type { TimePoint } from "./series";

interface UnitRules {
  /** The start of the bucket that holds a time, or of the one `ahead` of it. */
  start: (date: Date, ahead: number) => Date;
  tick: (atMs: number) => string;
  title: (atMs: number) => string;
}

/** Buckets in the viewer's zone. */
export const UNITS = {
  hour: { start: startOfHour, tick: formatMinute, title: (at) => `${formatDay(at)}, ${formatMinute(at)}` },
  day: { start: (date, ahead) => startOf("day", date, ahead), tick: formatDay, title: formatDate },
  week: {
    start: (date, ahead) => startOf("week", date, ahead),
    tick: formatDay,
    title: (at) => `Week of ${formatDate(at)}`,
  },
  month: { start: (date, ahead) => startOf("month", date, ahead), tick: formatMonth, title: formatMonth },
} satisfies Record<string, UnitRules>;
export type TimeUnit = keyof typeof UNITS;

/** An axis of nearly a year or more has a month twice, so its ticks give the year. */
export function tickFormat(unit: TimeUnit, points: TimePoint[]): UnitRules["tick"] {
  const days = ((points.at(-1)?.atMs ?? 0) - (points[0]?.atMs ?? 0)) / DAY_MS;
  return unit === "week" && days > 330 ? formatDate : UNITS[unit].tick;
}

/** The bucket length that gives a readable number of bars. */
export function unitFor(from: Date, to: Date): TimeUnit {
  const days = (to.getTime() - from.getTime()) / DAY_MS;
  if (days <= 2) return "hour";
  if (days <= 100) return "day";
  return days <= 500 ? "week" : "month";
}

export interface TimeRow {
  /** An ISO time, milliseconds, or a day such as 2027-01-02 in the viewer's zone. */
  at: string | number;
  key: string;
  value: number;
}

const dateOf = (at: TimeRow["at"]): Date => (typeof at === "string" && parseDay(at)) || new Date(at);

/** Adds rows up into one point for each bucket of the period, idle ones included. */
export function toTimePoints(rows: TimeRow[], period: Period, unit: TimeUnit, now = new Date()): TimePoint[] {
  const { start } = UNITS[unit];
  const buckets = new Map<number, TimePoint["values"]>();
  const zeros = Object.fromEntries(rows.map(({ key }) => [key, 0]));
  const bucketAt = (date: Date) => {
    const atMs = start(date, 0).getTime();
    const values = buckets.get(atMs) ?? { ...zeros };
    buckets.set(atMs, values);
    return values;
  };
  for (const { at, key, value } of rows) {
    const values = bucketAt(dateOf(at));
    values[key] = (values[key] ?? 0) + value;
  }
  const first = period.from ?? new Date(Math.min(now.getTime(), ...buckets.keys()));
  const end = period.to && period.to < now ? period.to : now;
  for (let date = first; date < end; date = start(date, 1)) bucketAt(date);
  return [...buckets].map(([atMs, values]) => ({ atMs, values })).sort((a, b) => a.atMs - b.atMs);
}
