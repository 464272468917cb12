import { expect, test } from "vitest";
import * as exported from "./format";

const format = { ...exported };

test.each([
  ["formatCount", 9412, "9,412"],
  ["formatCount", 12_400, "12.4k"],
  ["formatCount", 999_999, "1M"],
  ["formatCount", 0, "0"],
  ["formatPercent", 0.042, "4.2%"],
  ["formatPercent", 0.0001, "<0.1%"],
  ["formatPercent", 0.9999, ">99.9%"],
  ["formatUsd", 12.4, "$12.40"],
  ["formatUsd", 0.004, "<$0.01"],
  ["formatUsd", 0, "$0.00"],
  ["formatUsd", -3, "−$3.00"],
  ["formatUsdExact", 1.1396, "$1.1396"],
  ["formatUsdShort", 40, "$40"],
  ["formatUsdShort", 1250, "$1.3k"],
  ["formatDuration", 840, "840ms"],
  ["formatDuration", 999.7, "1.0s"],
  ["formatDuration", 59_990, "1m 00s"],
  ["formatDuration", 187_000, "3m 07s"],
  ["formatDuration", 3_599_900, "1h 00m"],
  ["formatDuration", 51 * 3_600_000, "2d 03h"],
  ["formatBytes", 5_200_000, "5.2 MB"],
  ["formatModel", "claude-opus-4-5", "Opus 4.5"],
  ["formatModel", "claude-opus-4-20250514", "claude-opus-4-20250514"],
  ["formatPerson", "ada@example.com (self-reported)", "ada (self-reported)"],
])("%s(%s) is %s", (name, value, expected) => {
  expect(format[name](value)).toBe(expected);
});

test.each(["formatCount", "formatPercent", "formatUsd", "formatDuration"])("%s never shows unknown as 0", (name) => {
  expect([null, undefined, Number.NaN].map(format[name])).toEqual(["—", "—", "—"]);
});

test.each([
  [-30_000, "just now"],
  [4 * 60_000, "4m ago"],
  [26 * 3_600_000, "1d ago"],
  [37 * 3_600_000, "2d ago"],
  [6.5 * 86_400_000, "6d ago"],
  [6.6 * 86_400_000, "Jun 8"],
  [20 * 86_400_000, "May 26"],
  [365 * 86_400_000, "Jun 15, 2026"],
])("%d ms before now is %s", (agoMs, expected) => {
  const nowMs = new Date(2027, 5, 15, 12).getTime();
  expect(format.formatAgo(nowMs - agoMs, nowMs)).toBe(expected);
});

test("days ago are counted across the turn of a year", () => {
  expect(format.formatAgo(new Date(2026, 11, 31, 18), new Date(2027, 0, 4, 9).getTime())).toBe("4d ago");
});

test.each([
  [5, 4, "25%"],
  [1, 4, "75%"],
  [13.51, 1.11, "12×"],
])("%d against %d is a change of %s", (current, previous, expected) => {
  expect(format.formatChange(current, previous)).toBe(expected);
});
