import type { Series } from "@/components/charts/series";
import { type TimeUnit, unitFor } from "@/components/charts/time-buckets";
import { modelColor } from "@/components/ui/model-chip";
import { parseDay } from "@/lib/common/calendar";
import { causeLabel, KIND_LABELS } from "@/lib/display/cost/labels";
import { formatModel } from "@/lib/display/format";
import type { Period } from "@/lib/display/range";
import type { SeriesRow } from "@/lib/model/api/cost";
import type { SpendKind, SpendStack } from "@/lib/model/cost";

const slot = (number: number) => `var(--color-series-${number})`;
const paler = (color: string, percent = 50) => `color-mix(in srgb, ${color} ${percent}%, var(--color-card))`;

/** In stacking order: what cannot be avoided lies at the bottom. A key keeps its colour whatever else is shown. */
const COLORS = new Map([
  ["growth", slot(1)],
  ["first_request", paler(slot(1))],
  ["subagent_start", slot(3)],
  ["side_request", paler(slot(3))],
  ["compaction", slot(6)],
  ["prompt_changed", paler(slot(6))],
  ["unitemised", paler("var(--color-series-other)")],
  ["unexplained", paler(slot(5))],
  ["idle_expiry", slot(5)],
  ["resume", slot(4)],
  ["model_switch", slot(2)],
  ["switch", slot(2)],
  ["cacheWrite", slot(2)],
  ["cacheRead", slot(1)],
  ["output", slot(3)],
  ["input", slot(4)],
  ["webSearch", slot(6)],
]);

export const spendColor = (key: string | null): string | undefined => COLORS.get(key ?? "");

const LABELS: Record<SpendStack, (key: string) => string> = {
  cause: causeLabel,
  model: formatModel,
  kind: (key) => KIND_LABELS[key as SpendKind],
  estimate: (key) => (key === "switch" ? "Switches, estimated" : "Resumes, estimated"),
};

/** A family keeps its hue, and its older models are paler. */
function modelSeries(models: string[]): Series[] {
  const sorted = models.toSorted().reverse();
  return sorted.map((key, index) => {
    const newer = sorted.slice(0, index).filter((other) => modelColor(other) === modelColor(key)).length;
    return { key, label: formatModel(key), color: paler(modelColor(key), Math.max(25, 90 - 28 * newer)) };
  });
}

export function seriesOf(stack: SpendStack, keys: string[]): Series[] {
  if (stack === "model") return modelSeries([...new Set(keys)]);
  return [...COLORS]
    .filter(([key]) => keys.includes(key))
    .map(([key, color]) => ({ key, color, label: LABELS[stack](key) }));
}

/** A period without a start takes its bars' length from its data, which comes by day. */
export function unitOf({ from, to = new Date() }: Period, rows: SeriesRow[] = []): TimeUnit {
  const unit = unitFor(from ?? parseDay(rows[0]?.at ?? "") ?? to, to);
  return from || unit !== "hour" ? unit : "day";
}

export const stepOf = (period: Period) => (unitOf(period) === "hour" ? "quarter-hour" : "day");
