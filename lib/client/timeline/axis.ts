import { sumOf } from "@/lib/common/lists";
import type { Span } from "@/lib/model/span";
import { endOf } from "./tree";

export type TimeRange = readonly [startMs: number, endMs: number];

/** Maps a session's time to 0…1, with each long pause squeezed to a sliver. */
export interface Axis {
  range: TimeRange;
  pauses: TimeRange[];
  shareAt(timeMs: number): number;
  timeAt(share: number): number;
}

const LONG_PAUSE_MS = 120_000;
/** A pause takes this share of the busy time, and all pauses together at most the second. */
const PAUSE_SHARE = 0.04;
const ALL_PAUSES_SHARE = 0.25;

export function mergeRanges(ranges: TimeRange[], withinMs = 0): TimeRange[] {
  const merged: [number, number][] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start - last[1] <= withinMs) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

export const lengthOf = (ranges: TimeRange[]): number => sumOf(ranges, ([start, end]) => end - start);

/** A call that lasts longer was most likely waiting for its user, which a transcript does not record. */
const LONG_CALL_MS = 10 * 60_000;

/** A turn or a subagent is only as busy as its rows. Waiting for permission or for the background is idle time. */
function busyRanges(span: Span): TimeRange[] {
  const end = endOf(span);
  const ranFrom = span.startMs + (span.waitMs ?? 0);
  const isFrame = span.kind === "prompt" || span.kind === "subagent" || span.background;
  const from = isFrame || end - ranFrom > LONG_CALL_MS ? end : ranFrom;
  return [
    [span.startMs, span.startMs],
    [Math.min(from, end), end],
  ];
}

/** Linear between neighbouring points, and flat beyond the ends. */
function interpolate(from: number[], to: number[], value: number): number {
  let [low, high] = [0, from.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((from[middle] ?? 0) <= value) low = middle;
    else high = middle;
  }
  const [x0 = 0, x1 = 0, y0 = 0, y1 = 0] = [from[low], from[high], to[low], to[high]];
  if (value >= x1) return y1;
  return value <= x0 ? y0 : y0 + ((value - x0) / (x1 - x0)) * (y1 - y0);
}

export function buildAxis(spans: readonly Span[]): Axis {
  const merged = mergeRanges(spans.flatMap(busyRanges), LONG_PAUSE_MS);
  // An instant still needs some width.
  const busy = (merged.length > 0 ? merged : [[0, 0] as const]).map(([s, e]): TimeRange => [s, Math.max(e, s + 1)]);
  const pauses = busy.slice(1).map(([start], i): TimeRange => [busy[i]?.[1] ?? start, start]);
  const pauseWidth = lengthOf(busy) * Math.min(PAUSE_SHARE, ALL_PAUSES_SHARE / pauses.length);
  const times = busy.flat();
  let reached = 0;
  const widths = times.map((time, i) => {
    const elapsed = time - (times[i - 1] ?? time);
    reached += i % 2 === 1 ? elapsed : Math.min(elapsed, pauseWidth);
    return reached;
  });
  const shares = widths.map((width) => width / reached);
  return {
    range: [times[0] ?? 0, times.at(-1) ?? 1],
    pauses,
    shareAt: (timeMs) => interpolate(times, shares, timeMs),
    timeAt: (share) => interpolate(shares, times, share),
  };
}

/** The part of an axis that is zoomed to, stretched to 0…1. Times outside it fall below 0 or above 1. */
export function zoomAxis(axis: Axis, range: TimeRange | null): Axis {
  if (!range) return axis;
  const start = axis.shareAt(range[0]);
  const width = axis.shareAt(range[1]) - start;
  if (width <= 0) return axis;
  return {
    range,
    pauses: axis.pauses.filter(([from, to]) => to > range[0] && from < range[1]),
    shareAt: (timeMs) => (axis.shareAt(timeMs) - start) / width,
    timeAt: (share) => axis.timeAt(start + share * width),
  };
}

const MIN_ZOOM_MS = 10;

/** Scales the range about `centreMs` and slides it by a share of its width. Null is the whole session. */
export function moveZoom(axis: Axis, range: TimeRange | null, scale: number, slide = 0, centreMs?: number) {
  const [start, end] = range ? [axis.shareAt(range[0]), axis.shareAt(range[1])] : [0, 1];
  const width = (end - start) * scale;
  if (width >= 0.999 || width <= 0) return null;
  const centre = centreMs === undefined ? (start + end) / 2 : axis.shareAt(centreMs);
  const from = Math.min(Math.max(centre - width / 2 + slide * width, 0), 1 - width);
  const moved: TimeRange = [Math.floor(axis.timeAt(from)), Math.ceil(axis.timeAt(from + width))];
  return moved[1] - moved[0] < MIN_ZOOM_MS ? range : moved;
}
