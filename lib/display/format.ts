import { daysBetween } from "@/lib/common/calendar";
import { memoise } from "@/lib/common/memoise";
import { HOUR_MS } from "@/lib/common/time";
import { type KnownName, shortProjectName } from "@/lib/model/names";

type Maybe = number | null | undefined;
export type Time = string | number | Date;

/** Stands for a figure that no source gave. It is never shown as 0. */
export const UNKNOWN = "—";

const known =
  (format: (value: number) => string) =>
  (value: Maybe): string =>
    value === null || value === undefined || !Number.isFinite(value) ? UNKNOWN : format(value);

function numbers(options: Intl.NumberFormatOptions = {}): (value: number) => string {
  let format: Intl.NumberFormat | undefined;
  return (value) => {
    format ??= new Intl.NumberFormat("en-US", options);
    return format.format(value).replace("-", "−");
  };
}

const plain = numbers();
const compact = numbers({ notation: "compact", maximumFractionDigits: 1 });
const dollars = numbers({ style: "currency", currency: "USD" });
const percent = numbers({ style: "percent", maximumFractionDigits: 1 });

export const formatExact = known(plain);

/** 9,412 · 12.4k · 3.1M */
export const formatCount = known((count) =>
  Math.abs(count) < 10_000 ? plain(count) : compact(count).replace("K", "k"),
);

/** "1 session", "2 sessions" */
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** A ratio from 0 to 1. Only none reads 0% and only all reads 100%. */
export const formatPercent = known((ratio) => {
  if (ratio > 0 && ratio < 0.001) return "<0.1%";
  return ratio > 0.999 && ratio < 1 ? ">99.9%" : percent(ratio);
});

/** The size of a change: 21.1%, or 12× where a percentage would be hard to read. */
export const formatChange = (current: number, previous: number): string =>
  current / previous >= 10
    ? `${formatCount(Math.round(current / previous))}×`
    : formatPercent(Math.abs(current / previous - 1));

/** $12.40 · <$0.01 */
export const formatUsd = known((usd) => {
  if (usd === 0) return dollars(0);
  if (Math.abs(usd) >= 0.01) return dollars(usd);
  return usd > 0 ? "<$0.01" : "−<$0.01";
});

/** +$12.40 · −$3.00 */
export const formatUsdChange = known((usd) => (usd > 0 ? `+${formatUsd(usd)}` : formatUsd(usd)));

/** $1.1396 */
export const formatUsdExact = known(numbers({ style: "currency", currency: "USD", maximumFractionDigits: 6 }));

/** To the four decimals of Claude Code's estimates, so that a column of them lines up. */
export const formatUsdFine = known(numbers({ style: "currency", currency: "USD", minimumFractionDigits: 4 }));

/** For an axis: $0.25 · $40 · $1.2k */
export const formatUsdShort = known((usd) => {
  if (Math.abs(usd) >= 1000) return `${usd < 0 ? "−" : ""}$${compact(Math.abs(usd)).replace("K", "k")}`;
  return formatUsdExact(usd).replace(/\.00$/, "");
});

const pad = (value: number) => String(value).padStart(2, "0");

/** 840ms · 4.2s · 3m 07s · 1h 12m · 2d 03h */
export const formatDuration = known((ms) => {
  if (ms < 999.5) return `${Math.round(ms)}ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${pad(seconds % 60)}s`;
  const minutes = Math.round(ms / 60_000);
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)}h ${pad(minutes % 60)}m`;
  const hours = Math.round(ms / HOUR_MS);
  return `${Math.floor(hours / 24)}d ${pad(hours % 24)}h`;
});

export const formatBytes = known((bytes) => {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${plain(Number((bytes / 1000 ** power).toFixed(1)))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
});

function times(options: Intl.DateTimeFormatOptions): (at: Time) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (at) => {
    format ??= new Intl.DateTimeFormat("en-US", { hourCycle: "h23", ...options });
    return format.format(new Date(at));
  };
}

/** 14:03:27. This and the formats below are in the viewer's zone. */
export const formatClock = times({ timeStyle: "medium" });
/** 14:03:27.120 */
export const formatClockMs = times({
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 3,
});
/** 14:03 */
export const formatMinute = times({ timeStyle: "short" });
/** Jan 2 */
export const formatDay = times({ month: "short", day: "numeric" });
/** Dec 20 – 26 */
export const formatDays = (first: Time, last: Time): string =>
  new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric" }).formatRange(new Date(first), new Date(last));
/** Jan 2027 */
export const formatMonth = times({ month: "short", year: "numeric" });
/** Jan 2, 2027 */
export const formatDate = times({ dateStyle: "medium" });
/** Jan 2, 2027, 14:03:27 */
export const formatDateTime = times({ dateStyle: "medium", timeStyle: "medium" });

/** just now · 4m ago · 3h ago · 5d ago, then the date. Days are the calendar's, as in the ranges and charts. */
export function formatAgo(at: Time, nowMs: number): string {
  const date = new Date(at);
  const minutes = Math.floor((nowMs - date.getTime()) / 60_000);
  // A sender's clock may run a little ahead of the viewer's.
  if (minutes < -5) return formatDate(date);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes}m ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)}h ago`;
  // The day on which the clocks go back is longer than 24 hours.
  const days = Math.max(1, daysBetween(date, nowMs));
  if (days < 7) return `${days}d ago`;
  return date.getFullYear() === new Date(nowMs).getFullYear() ? formatDay(date) : formatDate(date);
}

export type ProjectName = (project: string | null) => string;

/** Pages get theirs from `useProjectName`. */
export function projectNamer(known: readonly KnownName[]): ProjectName {
  const projects = known.map(({ value }) => value);
  return memoise((project) => (project === null ? "No project" : shortProjectName(project, projects)));
}

/** @deprecated It cannot tell two projects with one short name apart: call `useProjectName`. */
export const formatProject = projectNamer([]);

/** For a narrow column. Someone who has given no name goes by their address: ada@example.com is "ada". */
export const formatPerson = (name: string): string => name.replace(/(?<=\S)@\S+/, "");

/** claude-opus-4-5 is "Opus 4.5". Any other id stays as it is. */
export function formatModel(model: string): string {
  const [, family, version] = /^claude-([a-z]+)-(\d{1,2}(?:-\d{1,2})?)$/.exec(model) ?? [];
  if (!family || !version) return model;
  return `${sentenceCase(family)} ${version.replace("-", ".")}`;
}

/** idle_expiry is "Idle expiry". */
export const sentenceCase = (key: string): string => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

/** `≤ 4.2s` for a time that no source measured. */
export const formatRunTime = (ms: number | null | undefined, upperBound: boolean | undefined): string =>
  upperBound && typeof ms === "number" ? `≤\u202f${formatDuration(ms)}` : formatDuration(ms);

/** A table of labels as the options of a <Select> or <Tabs>. */
export const optionsOf = <Value extends string>(labels: Record<Value, string | { label: string }>) =>
  (Object.keys(labels) as Value[]).map((value) => {
    const entry: string | { label: string } = labels[value];
    return { value, label: typeof entry === "string" ? entry : entry.label };
  });
