import { type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { usageSeries } from "@/lib/client/timeline/activity";
import { zoomAxis } from "@/lib/client/timeline/axis";
import { CACHE_MARKS, marksOf, PROBLEM_MARKS } from "@/lib/client/timeline/marks";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import { formatCount, formatUsd } from "@/lib/display/format";
import { isRewrite } from "@/lib/display/timeline/labels";
import type { Span } from "@/lib/model/span";
import { CONTEXT_COLOR, COST_COLOR } from "../look";
import { ActivityLane, ModelLane, Pauses, RewriteLane, Ticks } from "./lanes";
import { Legend } from "./legend";
import { MarkLane } from "./mark-lane";
import { Pointer } from "./pointer";
import { StepChart } from "./step-chart";
import { useDrag } from "./use-drag";

const CHART_PX = 36;
/** Keeps the line that the figure will take. */
const NO_FIGURE = "\u00a0";

function useWidth() {
  const ref = useRef<HTMLDivElement>(null);
  const [widthPx, setWidthPx] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidthPx(ref.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (ref.current) observer.observe(ref.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return { ref, widthPx };
}

function lanesOf(spans: Span[]) {
  const ordered = spans.toSorted((a, b) => a.startMs - b.startMs);
  return {
    ordered,
    points: usageSeries(ordered),
    rewrites: ordered.filter(isRewrite),
    problems: marksOf(ordered, PROBLEM_MARKS),
    changes: marksOf(ordered, CACHE_MARKS),
  };
}

function Lane({
  label,
  figure,
  heightPx,
  children,
}: {
  label?: string;
  figure?: string;
  heightPx: number;
  children: ReactNode;
}) {
  return (
    <div className="relative" style={{ height: heightPx }}>
      <div className="pointer-events-none absolute inset-y-0 -left-16 flex flex-col justify-center text-muted text-xs">
        {label}
        <span className="font-medium text-text tabular-nums">{figure}</span>
      </div>
      {children}
    </div>
  );
}

/** The whole session on one axis. The figures on the left are those under the pointer, or else at the right edge. */
export function Strip({ timeline }: { timeline: Timeline }) {
  const { spans, loadingSession, tree, cursor, params, setParams, goTo } = timeline;
  const axis = useMemo(() => zoomAxis(timeline.axis, params.zoom), [timeline.axis, params.zoom]);
  const { ordered, points, rewrites, problems, changes } = useMemo(() => lanesOf(spans), [spans]);
  const { ref, widthPx } = useWidth();
  const spanAt = (timeMs: number) => ordered.findLast(({ startMs }) => startMs <= timeMs) ?? ordered[0];
  const { at, from, handlers } = useDrag(
    (share) => goTo(tree.byId.get(spanAt(axis.timeAt(share))?.id ?? "")),
    (start, end) =>
      setParams({ zoom: [Math.floor(axis.timeAt(start)), Math.floor(axis.timeAt(end)) + 1] }, { history: "push" }),
  );
  function openMark({ target }: MouseEvent) {
    goTo(tree.byId.get((target as Element).closest<HTMLElement>("[data-span]")?.dataset.span ?? ""), true);
  }

  const pointerMs = axis.timeAt(at ?? 1);
  const usage = points.findLast(({ atMs }) => atMs <= pointerMs);
  const lane = { axis, widthPx };
  const chart = { points, heightPx: CHART_PX, ...lane };
  // Until there is a width and all spans are there, the lanes only hold their places.
  const drawn = widthPx > 0 && !loadingSession;
  const hasChanges = loadingSession
    ? loadingSession.switches + loadingSession.resumes + loadingSession.compactions > 0
    : changes.length > 0;
  const hasUsage = loadingSession ? loadingSession.tokens !== null : points.length > 0;
  return (
    <section aria-label="Overview" className="rounded-md border bg-card py-1 pr-4 pl-3">
      {/* biome-ignore lint/a11y: keys do all that the pointer does here, and the clicks are those of the marks' buttons. */}
      <div
        ref={ref}
        className="relative ml-16 flex cursor-crosshair touch-pan-y select-none flex-col gap-0.5"
        onClick={openMark}
        {...(drawn && handlers)}
      >
        {drawn ? <Pauses {...lane} /> : <div className="absolute inset-x-0 top-6.5 bottom-4.5 rounded-sm bg-subtle" />}
        <Lane heightPx={24}>{drawn && <MarkLane marks={problems} {...lane} />}</Lane>
        <Lane label="Activity" heightPx={25}>
          {drawn && <ActivityLane tree={tree} {...lane} />}
        </Lane>
        <Lane label="Model" heightPx={18}>
          {drawn && <ModelLane spans={ordered} {...lane} />}
        </Lane>
        {hasChanges && (
          <Lane label="Cache" heightPx={20}>
            {drawn && <MarkLane marks={changes} {...lane} />}
          </Lane>
        )}
        {hasUsage && (
          <>
            <Lane
              label="Context"
              figure={loadingSession ? NO_FIGURE : formatCount(usage?.contextTokens)}
              heightPx={CHART_PX}
            >
              {drawn && <StepChart figure="contextTokens" color={CONTEXT_COLOR} {...chart} />}
            </Lane>
            <Lane label="Cost" figure={loadingSession ? NO_FIGURE : formatUsd(usage?.costUsd)} heightPx={CHART_PX}>
              {drawn && <StepChart figure="costUsd" color={COST_COLOR} {...chart} />}
              {drawn && <RewriteLane rewrites={rewrites} {...lane} />}
            </Lane>
          </>
        )}
        <Lane heightPx={16}>{drawn && <Ticks {...lane} />}</Lane>
        {drawn && <Pointer axis={axis} cursorMs={cursor?.span.startMs} at={at} from={from} />}
      </div>
      <Legend timeline={timeline} hasRewrites={rewrites.length > 0} />
    </section>
  );
}
