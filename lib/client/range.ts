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

export const addDays = (day: Date, days: number): Date =>
  new Date(day.getFullYear(), day.getMonth(), day.getDate() + days);

/** Midnight at the start of a day such as 2027-01-02. */
export function parseDay(day: string | null): Date | undefined {
  const date = new Date(`${day}T00:00`);
  return Number.isNaN(date.getTime()) || date.getFullYear() < 1970 || date.getFullYear() > 9998 ? undefined : date;
}

export const toDay = (date: Date): string =>
  [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, "0")).join("-");

export const startOfWeek = (date: Date): Date => addDays(date, -((date.getDay() + 6) % 7));
export const startOfMonth = (date: Date, months = 0): Date => new Date(date.getFullYear(), date.getMonth() + months);
export const startOfHour = (date: Date, hours = 0): Date =>
  new Date(Math.floor(date.getTime() / 60_000) * 60_000 - date.getMinutes() * 60_000 + hours * HOUR_MS);

export function periodOf(range: Range, days: Days, now: Date): Period {
  switch (range) {
    case "today":
      return { from: addDays(now, 0) };
    case "yesterday":
      return { from: addDays(now, -1), to: addDays(now, 0) };
    case "24h":
      return { from: startOfHour(now, -23) };
    case "7d":
    case "30d":
    case "90d":
      return { from: addDays(now, 1 - Number.parseInt(range, 10)) };
    case "this-week":
      // With its end, it is compared with the same days of the week before.
      return { from: startOfWeek(now), to: addDays(startOfWeek(now), 7) };
    case "last-week":
      return { from: addDays(startOfWeek(now), -7), to: startOfWeek(now) };
    case "this-month":
      // With its end, the server knows it for a month and compares it with the same days of the one before.
      return { from: startOfMonth(now), to: startOfMonth(now, 1) };
    case "last-month":
      return { from: startOfMonth(now, -1), to: startOfMonth(now) };
    case "all":
      return {};
    case "custom": {
      const lastDay = parseDay(days.to);
      return { from: parseDay(days.from), to: lastDay && addDays(lastDay, 1) };
    }
  }
}

/** The days of a period that has an end. People differ on which ones "last week" means. */
export const daysOf = ({ from, to }: Period): string | undefined => from && to && formatDays(from, addDays(to, -1));

/** The last 30 days, unless that would hide everything recorded. */
export function defaultRange(lastAt: string | null, now: Date): Range {
  return lastAt !== null && new Date(lastAt) < addDays(now, -29) ? "all" : "30d";
}
