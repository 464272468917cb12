import { afterEach, expect, test, vi } from "vitest";
import { capSeries, OTHER } from "./series";
import { tickFormat, toTimePoints } from "./time-buckets";

afterEach(() => vi.unstubAllEnvs());

test("rows fall on the viewer's days, and an idle day counts 0", () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  const rows = [
    { at: "2027-01-01T15:50:00Z", key: "a", value: 1 },
    { at: "2027-01-02", key: "a", value: 2 },
  ];
  const points = toTimePoints(rows, { from: new Date(2027, 0, 1) }, "day", new Date(2027, 0, 3, 12));
  expect(points.map(({ values }) => values.a)).toEqual([0, 3, 0]);
});

test("the day on which the clocks go back has 25 hours", () => {
  vi.stubEnv("TZ", "America/New_York");
  const period = { from: new Date(2026, 10, 1), to: new Date(2026, 10, 2) };
  expect(toTimePoints([], period, "hour", new Date(2027, 0, 1))).toHaveLength(25);
});

test("the smallest series are added up as Other", () => {
  const values = { a: 1, b: 20, c: 30, d: 40, e: 50, f: 60, g: 70, h: 2 };
  const all = Object.keys(values).map((key) => ({ key, label: key, color: "" }));
  const { series, points } = capSeries(all, [{ atMs: 0, values }]);
  expect(series.map(({ label }) => label).join("")).toBe("bcdefgOther");
  expect(points[0].values[OTHER.key]).toBe(3);
});

test("weekly ticks give the year once a month would come twice", () => {
  const now = new Date(2027, 0, 4, 12);
  const tickSince = (from: Date) => tickFormat("week", toTimePoints([], { from }, "week", now))(now.getTime());
  expect([new Date(2026, 7, 1), new Date(2025, 10, 17)].map(tickSince)).toEqual(["Jan 4", "Jan 4, 2027"]);
});
