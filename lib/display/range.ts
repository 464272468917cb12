import { parseDay, periodAt, startOf } from "@/lib/common/calendar";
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
const customDay = (day: string | null) => (day && day >= "1970" && day < "9999" ? parseDay(day) : undefined);

export const startOfHour = (date: Date, hours = 0): Date =>
  new Date(Math.floor(date.getTime() / 60_000) * 60_000 - date.getMinutes() * 60_000 + hours * HOUR_MS);

export function periodOf(range: Range, days: Days, now: Date): Period {
  switch (range) {
    case "today":
      return { from: startOf("day", now) };
    case "yesterday":
      return periodAt("day", now, -1);
    case "24h":
      return { from: startOfHour(now, -23) };
    case "7d":
    case "30d":
    case "90d":
      return { from: startOf("day", now, 1 - Number.parseInt(range, 10)) };
    case "this-week":
      // With its end, it is compared with the same days of the week before.
      return periodAt("week", now);
    case "last-week":
      return periodAt("week", now, -1);
    case "this-month":
      // With its end, the server knows it for a month and compares it with the same days of the one before.
      return periodAt("month", now);
    case "last-month":
      return periodAt("month", now, -1);
    case "all":
      return {};
    case "custom": {
      const lastDay = customDay(days.to);
      return { from: customDay(days.from), to: lastDay && startOf("day", lastDay, 1) };
    }
  }
}

/** The days of a period that has an end. People differ on which ones "last week" means. */
export const daysOf = ({ from, to }: Period): string | undefined => from && to && formatDays(from, to.getTime() - 1);

/** The last 30 days, unless that would hide everything recorded. */
export function defaultRange(lastAt: string | null, now: Date): Range {
  return lastAt !== null && new Date(lastAt) < startOf("day", now, -29) ? "all" : "30d";
}
