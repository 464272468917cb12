import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { daysBetween, lastDay, parseDay, periodAt, previousPeriod, toDay } from "./calendar";

afterEach(() => vi.unstubAllEnvs());

const period = (from: string, to: string) => ({ from: new Date(from), to: new Date(to) });

// biome-ignore format: one case to a line
const PERIODS = [
  ["a day of 23 hours", "America/New_York", "day", "2027-03-14T12:00Z", 0, "2027-03-14T05:00Z", "2027-03-15T04:00Z"],
  ["a day of 25 hours", "Europe/Paris", "day", "2026-10-25T22:30Z", 0, "2026-10-24T22:00Z", "2026-10-25T23:00Z"],
  ["a day of 23½ hours", "Australia/Lord_Howe", "day", "2026-10-04T00:00Z", 0, "2026-10-03T13:30Z", "2026-10-04T13:00Z"],
  ["a day that starts at :15", "Asia/Kathmandu", "day", "2027-01-01T18:15Z", 0, "2027-01-01T18:15Z", "2027-01-02T18:15Z"],
  ["a day with no midnight", "America/Santiago", "day", "2026-09-06T12:00Z", 0, "2026-09-06T04:00Z", "2026-09-07T03:00Z"],
  ["the day before it", "America/Santiago", "day", "2026-09-06T04:00Z", -1, "2026-09-05T04:00Z", "2026-09-06T04:00Z"],
  ["a day with two midnights", "America/Havana", "day", "2026-11-01T05:30Z", 0, "2026-11-01T04:00Z", "2026-11-02T05:00Z"],
  ["a day whose last hour repeats", "America/Santiago", "day", "2026-04-05T03:30Z", 0, "2026-04-04T03:00Z", "2026-04-05T04:00Z"],
  ["a day whose last hour is skipped", "America/Nuuk", "day", "2026-03-28T12:00Z", 0, "2026-03-28T02:00Z", "2026-03-29T01:00Z"],
  ["a week, on its Sunday", "Europe/Paris", "week", "2026-10-25T22:59Z", 0, "2026-10-18T22:00Z", "2026-10-25T23:00Z"],
  ["a week across the new year", "Asia/Tokyo", "week", "2027-01-03T15:00Z", -1, "2026-12-27T15:00Z", "2027-01-03T15:00Z"],
  ["the month before a 31st", "UTC", "month", "2027-03-31T12:00Z", -1, "2027-02-01T00:00Z", "2027-03-01T00:00Z"],
  ["a leap February", "UTC", "month", "2028-01-31T23:59Z", 1, "2028-02-01T00:00Z", "2028-03-01T00:00Z"],
  ["a month that UTC has not begun", "Pacific/Kiritimati", "month", "2026-12-31T10:00Z", 0, "2026-12-31T10:00Z", "2027-01-31T10:00Z"],
  ["a month with no first midnight", "America/Asuncion", "month", "2023-10-15T00:00Z", 0, "2023-10-01T04:00Z", "2023-11-01T03:00Z"],
] as const;

// biome-ignore format: one case to a line
const COMPARISONS = [
  ["a running week", "UTC", "2026-10-21T00:00Z", "2026-10-27T09:00Z", "2026-10-14T00:00Z", "2026-10-20T09:00Z"],
  ["a month", "UTC", "2026-09-01T00:00Z", "2026-10-01T00:00Z", "2026-08-01T00:00Z", "2026-09-01T00:00Z"],
  ["a running month", "UTC", "2026-10-01T00:00Z", "2026-11-01T00:00Z", "2026-09-01T00:00Z", "2026-09-27T09:00Z"],
  ["a quarter", "Asia/Kathmandu", "2026-03-31T18:15Z", "2026-06-30T18:15Z", "2025-12-31T18:15Z", "2026-03-31T18:15Z"],
  ["a week of 169 hours", "Europe/Paris", "2026-10-18T22:00Z", "2026-10-25T23:00Z", "2026-10-11T22:00Z", "2026-10-18T22:00Z"],
  ["a day with no midnight", "America/Santiago", "2026-09-06T04:00Z", "2026-09-07T03:00Z", "2026-09-05T04:00Z", "2026-09-06T04:00Z"],
  ["the day before it", "America/Santiago", "2026-09-05T04:00Z", "2026-09-06T04:00Z", "2026-09-04T04:00Z", "2026-09-05T04:00Z"],
  ["an afternoon", "UTC", "2026-10-20T12:00Z", "2026-10-20T18:00Z", "2026-10-19T12:00Z", "2026-10-19T18:00Z"],
] as const;

describe.each(["UTC", "America/Los_Angeles", "Europe/Berlin", "Australia/Lord_Howe"])("on a machine in %s", (own) => {
  beforeEach(() => void vi.stubEnv("TZ", own));

  test.each(PERIODS)("%s, in %s", (_name, zone, unit, at, ahead, from, to) => {
    expect(periodAt(unit, at, ahead, zone)).toEqual(period(from, to));
    expect(parseDay(toDay(from, zone), zone)).toEqual(new Date(from));
    expect(lastDay(to, zone)).toBe(new Date(Date.parse(to) - 1).toLocaleDateString("en-CA", { timeZone: zone }));
  });

  test.each(COMPARISONS)("%s in %s is compared with an equal stretch", (_name, zone, from, to, ...before) => {
    expect(previousPeriod(period(from, to), new Date("2026-10-27T09:00Z"), zone)).toEqual(period(...before));
  });
});

test.each(PERIODS)("%s, for a viewer in %s", (_name, zone, unit, at, ahead, from, to) => {
  vi.stubEnv("TZ", zone);
  expect(periodAt(unit, at, ahead)).toEqual(period(from, to));
});

test("a running month is compared with no more than all of a shorter one", () => {
  const march = period("2027-03-01", "2027-04-01");
  expect(previousPeriod(march, new Date("2027-03-30T12:00Z"), "UTC")).toEqual(period("2027-02-01", "2027-03-01"));
});

test("a period that has not begun is compared with nothing", () => {
  expect(previousPeriod(period("2027-03-01", "2027-04-01"), new Date("2027-02-28"), "UTC")).toBeNull();
});

test.each(["2027-02-29", "2027-13-01", "2027-1-2", "2027-01-02T09:00Z", "soon", ""])("%j is no day", (day) => {
  expect(parseDay(day, "UTC")).toBeUndefined();
});

test("days are counted by midnights, not by hours", () => {
  vi.stubEnv("TZ", "Europe/Paris");
  expect(daysBetween("2026-10-24T22:00Z", "2026-10-25T22:30Z")).toBe(0);
  expect(daysBetween("2026-10-24T21:59Z", "2026-10-24T22:00Z")).toBe(1);
});
