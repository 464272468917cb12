import { memo } from "react";
import { modelColor } from "@/components/ui/model-chip";
import { ACTIVITIES, activityRanges, modelPeriods } from "@/lib/client/timeline/activity";
import { type Axis, mergeRanges, type TimeRange } from "@/lib/client/timeline/axis";
import type { Tree } from "@/lib/client/timeline/tree";
import { formatClock, formatDay, formatDuration, formatModel } from "@/lib/display/format";
import type { Span } from "@/lib/model/span";
import { ACTIVITY_LOOKS, between, percent, REWRITE_LOOK } from "../look";

export interface LaneProps {
  axis: Axis;
  widthPx: number;
}

/** One path for each activity, however many spans there are. */
function pathOf(ranges: TimeRange[], { axis, widthPx }: LaneProps, top: number): string {
  const pixels = ranges
    .filter(([start, end]) => end >= axis.range[0] && start <= axis.range[1])
    .map(([start, end]): TimeRange => {
      const left = Math.max(0, axis.shareAt(start)) * widthPx;
      return [left, Math.max(left + 1, Math.min(1, axis.shareAt(end)) * widthPx)];
    });
  return mergeRanges(pixels)
    .map(([left, right]) => `M${left.toFixed(1)} ${top}H${right.toFixed(1)}v7H${left.toFixed(1)}z`)
    .join("");
}

export const ActivityLane = memo(function ActivityLane({ tree, ...lane }: LaneProps & { tree: Tree }) {
  const ranges = activityRanges(tree.nodes);
  return (
    <svg
      role="img"
      aria-label="When the model, tools and permission prompts were active"
      className="relative size-full"
    >
      {ACTIVITIES.map((activity, row) => (
        <path key={activity} d={pathOf(ranges[activity], lane, row * 8)} fill={ACTIVITY_LOOKS[activity].color} />
      ))}
    </svg>
  );
});

const MODEL_LABEL_PX = 56;

export const ModelLane = memo(function ModelLane({ spans, axis, widthPx }: LaneProps & { spans: Span[] }) {
  const stretches = modelPeriods(spans);
  if (stretches.length === 0) return <span className="block text-muted text-xs leading-4.5">Not recorded</span>;
  return stretches.map(({ model, startMs }, index) => {
    const next = stretches[index + 1];
    const from = index === 0 ? 0 : Math.max(0, axis.shareAt(startMs));
    const to = next ? Math.min(1, axis.shareAt(next.startMs)) : 1;
    return (
      to > from && (
        <span
          key={`${startMs}:${model}`}
          title={model}
          className="absolute inset-y-0 truncate rounded-xs border-current border-l-2 bg-[color-mix(in_srgb,currentColor_9%,var(--color-card))] indent-1.5 font-medium text-xs leading-4.5"
          style={{ ...between(from, to), color: modelColor(model) }}
        >
          {(to - from) * widthPx >= MODEL_LABEL_PX && formatModel(model)}
        </span>
      )
    );
  });
});

/** Against a long session's total, a rewrite's step is a pixel high, so each also gets a bar by its cost. */
export const RewriteLane = memo(function RewriteLane({ rewrites, axis }: LaneProps & { rewrites: Span[] }) {
  const mostUsd = rewrites.reduce((most, { costUsd }) => Math.max(most, costUsd ?? 0), Number.MIN_VALUE);
  return rewrites.map(({ id, startMs, costUsd }) => {
    const share = axis.shareAt(startMs);
    const style = {
      left: percent(share),
      height: percent((0.5 * (costUsd ?? 0)) / mostUsd),
      background: REWRITE_LOOK.color,
    };
    return share >= 0 && share <= 1 && <span key={id} className="absolute bottom-px min-h-1 w-0.5" style={style} />;
  });
});

const PAUSE_LABEL_PX = 30;

export const Pauses = memo(function Pauses({ axis, widthPx }: LaneProps) {
  return axis.pauses.map(([start, end]) => {
    const [from, to] = [axis.shareAt(start), axis.shareAt(end)];
    return (
      <span
        key={start}
        className="pointer-events-none absolute top-1 bottom-4.5 flex justify-center bg-[repeating-linear-gradient(135deg,var(--color-border)_0_1px,transparent_1px_5px)] pt-6.5"
        style={between(from, to)}
      >
        {(to - from) * widthPx >= PAUSE_LABEL_PX && (
          <span className="z-1 h-fit whitespace-nowrap rounded-xs bg-card px-0.5 text-[0.625rem] text-muted leading-4">
            {formatDuration(end - start).replace(/ \d+s$| 00[mh]$/, "")}
            <span className="sr-only"> collapsed</span>
          </span>
        )}
      </span>
    );
  });
});

const TICK_PX = 150;

/** Evenly spaced, since collapsed pauses leave no round times at even distances. */
export const Ticks = memo(function Ticks({ axis, widthPx }: LaneProps) {
  const steps = Math.max(1, Math.floor(widthPx / TICK_PX));
  const [start, end] = axis.range;
  const label = (timeMs: number) => {
    const clock = formatClock(timeMs);
    if (end - start < steps * 1000) return `${clock}.${String(Math.round(timeMs) % 1000).padStart(3, "0")}`;
    return formatDay(start) === formatDay(end) ? clock : `${formatDay(timeMs)} ${clock.slice(0, 5)}`;
  };
  return [...Array(steps + 1).keys()].map((step) => (
    <span
      key={step}
      className="absolute whitespace-nowrap text-[0.6875rem] text-muted tabular-nums leading-4"
      style={{ left: percent(step / steps), translate: step === 0 ? undefined : step === steps ? "-100%" : "-50%" }}
    >
      {label(Math.floor(axis.timeAt(step / steps)))}
    </span>
  ));
});
