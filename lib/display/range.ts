import { lastDay, parseDay, periodAt, startOf, toDay } from "@/lib/common/calendar";
import { HOUR_MS } from "@/lib/common/time";
import { formatDays } from "./format";

/** Periods in the viewer's zone. Each starts on a quarter hour, as the buckets behind the charts do. */
export const RANGE_LABELS = {
  today: "Today",
  yesterday: "Yesterday",
  "24h": "Last 24 hours",
  "7d": "Last 7 days",
  "30d": "Last 30 days",
  "90d": "Last 90 days",
  "this-week": "This week",
  "last-week": "Last week",
  "this-month": "This month",
  "last-month": "Last month",
  all: "All time",
  custom: "Custom",
} as const;
export type Range = keyof typeof RANGE_LABELS;
export const RANGES = Object.keys(RANGE_LABELS) as Range[];
/** Those that need no days. */
export const NAMED_RANGES = RANGES.filter((range) => range !== "custom");

/** `to` is exclusive, and absent when the period runs up to now. */
export interface Period {
  from?: Date;
  to?: Date;
}

/** The first and last day of a custom range, as 2027-01-02. */
export interface Days {
  from: string | null;
  to: string | null;
}

/** The API takes no time outside these years. */
const customDay = (day: string | null, timeZone?: string) =>
  day && day >= "1970" && day < "9999" ? parseDay(day, timeZone) : undefined;

export const startOfHour = (date: Date, hours = 0): Date =>
  new Date(Math.floor(date.getTime() / 60_000) * 60_000 - date.getMinutes() * 60_000 + hours * HOUR_MS);

function lastHours(now: Date, hours: number, timeZone?: string): Date {
  if (!timeZone) return startOfHour(now, 1 - hours);
  const sinceMidnightMs = +now - +startOf("day", now, 0, timeZone);
  return new Date(+now - (sinceMidnightMs % HOUR_MS) + (1 - hours) * HOUR_MS);
}

export function periodOf(range: Range, days: Days, now: Date, timeZone?: string): Period {
  switch (range) {
    case "today":
      return { from: startOf("day", now, 0, timeZone) };
    case "yesterday":
      return periodAt("day", now, -1, timeZone);
    case "24h":
      return { from: lastHours(now, 24, timeZone) };
    case "7d":
    case "30d":
    case "90d":
      return { from: startOf("day", now, 1 - Number.parseInt(range, 10), timeZone) };
    case "this-week":
      // With its end, it is compared with the same days of the week before.
      return periodAt("week", now, 0, timeZone);
    case "last-week":
      return periodAt("week", now, -1, timeZone);
    case "this-month":
      // With its end, the server knows it for a month and compares it with the same days of the one before.
      return periodAt("month", now, 0, timeZone);
    case "last-month":
      return periodAt("month", now, -1, timeZone);
    case "all":
      return {};
    case "custom": {
      const last = customDay(days.to, timeZone);
      return { from: customDay(days.from, timeZone), to: last && startOf("day", last, 1, timeZone) };
    }
  }
}

/** The same days on the viewer's calendar, which charts and date formats follow. */
export function onLocalCalendar({ from, to }: Period, timeZone: string): Period {
  const days = { from: from ? toDay(from, timeZone) : null, to: to ? lastDay(to, timeZone) : null };
  return periodOf("custom", days, new Date());
}

/** The days of a period that has an end. People differ on which ones "last week" means. */
export const daysOf = ({ from, to }: Period): string | undefined => from && to && formatDays(from, to.getTime() - 1);

/** The last 30 days, unless that would hide everything recorded. */
export function defaultRange(lastAt: string | null, now: Date, timeZone?: string): Range {
  return lastAt !== null && new Date(lastAt) < startOf("day", now, -29, timeZone) ? "all" : "30d";
}
