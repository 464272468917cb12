import { afterEach, expect, test, vi } from "vitest";
import { daysOf, defaultRange, periodOf } from "./range";

afterEach(() => vi.unstubAllEnvs());

// A Tuesday, two days after New York's clocks went forward.
const now = new Date("2027-03-16T15:50:00Z");
const days = { from: "2027-03-01", to: "2027-03-14" };

test.each([
  ["Asia/Tokyo", "today", "2027-03-16T15:00Z", undefined],
  ["Asia/Tokyo", "yesterday", "2027-03-15T15:00Z", "2027-03-16T15:00Z"],
  ["Asia/Kathmandu", "24h", "2027-03-15T16:15Z", undefined],
  ["America/New_York", "7d", "2027-03-10T05:00Z", undefined],
  ["America/New_York", "last-week", "2027-03-08T05:00Z", "2027-03-15T04:00Z"],
  ["America/New_York", "this-week", "2027-03-15T04:00Z", "2027-03-22T04:00Z"],
  ["UTC", "last-month", "2027-02-01T00:00Z", "2027-03-01T00:00Z"],
  ["America/New_York", "custom", "2027-03-01T05:00Z", "2027-03-15T04:00Z"],
])("in %s, %s runs from %s to %s", (zone, range, from, to) => {
  vi.stubEnv("TZ", zone);
  expect(periodOf(range, days, now)).toEqual({ from: new Date(from), to: to && new Date(to) });
});

test("a day that cannot be read leaves that end open", () => {
  expect(periodOf("custom", { from: "soon", to: null }, now)).toEqual({});
});

test("the default range widens when it would hide everything", () => {
  expect(defaultRange("2027-03-01T00:00:00Z", now)).toBe("30d");
  expect(defaultRange("2026-11-01T00:00:00Z", now)).toBe("all");
});

test.each([
  ["last-week", "Dec 28, 2026 – Jan 3, 2027"],
  ["last-month", "Dec 1 – 31"],
  ["yesterday", "Jan 3"],
  ["this-month", "Jan 1 – 31"],
  ["7d", undefined],
])("on Monday 4 January, %s is named %s", (range, expected) => {
  expect(daysOf(periodOf(range, days, new Date(2027, 0, 4, 9)))?.replace(/\s/g, " ")).toBe(expected);
});
