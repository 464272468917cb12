import { sumOf } from "@/lib/common/lists";

export interface Series {
  key: string;
  label: string;
  /** A CSS colour: one of SERIES_COLORS, a modelColor() or a variable such as var(--color-failed). */
  color: string;
  /** Drawn as a dashed line, over bars too: the previous period or an estimate. It is left out of the total. */
  dashed?: boolean;
}

export interface TimePoint {
  /** The start of the bucket. */
  atMs: number;
  /** By series key. Null is a gap in a line. */
  values: Record<string, number | null>;
}

const SERIES_COLORS = [1, 2, 3, 4, 5, 6].map((slot) => `var(--color-series-${slot})`);
export const OTHER: Series = { key: ":other", label: "Other", color: "var(--color-series-other)" };

/** Keeps the six largest series, in their order, and adds the rest up as "Other". */
export function capSeries(series: Series[], points: TimePoint[]): { series: Series[]; points: TimePoint[] } {
  const sum = (keys: string[], within: TimePoint[]) => sumOf(within, ({ values }) => sumOf(keys, (key) => values[key]));
  const rest = series
    .filter(({ dashed }) => !dashed)
    .map(({ key }) => ({ key, total: sum([key], points) }))
    .sort((a, b) => b.total - a.total)
    .slice(SERIES_COLORS.length)
    .map(({ key }) => key);
  if (rest.length === 0) return { series, points };
  const kept = series.filter(({ key }) => !rest.includes(key));
  return {
    series: [...kept.filter(({ dashed }) => !dashed), OTHER, ...kept.filter(({ dashed }) => dashed)],
    points: points.map((point) => ({ ...point, values: { ...point.values, [OTHER.key]: sum(rest, [point]) } })),
  };
}
