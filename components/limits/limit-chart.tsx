"use client";

import { lazy, Suspense } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Skeleton } from "@/components/ui/skeleton";
import { useLimits } from "@/lib/client/limits/use-limits";
import type { LimitUse } from "@/lib/model/api/limits";
import { type LimitWindow, WINDOW_NAMES } from "@/lib/model/plan-limits";
import type { LimitPoint } from "./limit-plot";

const LimitPlot = lazy(() => import("./limit-plot"));

/** A window's readings, and a dashed line to where its present pace reaches the limit. */
export function LimitChart({ window, use: { period, readings } }: { window: LimitWindow; use: LimitUse }) {
  const limit = useLimits().data?.items.find((item) => item.window === window);
  const points: LimitPoint[] = readings.map(({ at, usedPercent }) => ({ atMs: Date.parse(at), reported: usedPercent }));
  const last = points.at(-1);
  if (!period || !last) return <EmptyState title="No percentages were reported in this window" />;
  const [fromMs, toMs] = [Date.parse(period.startsAt), Date.parse(period.resetsAt)];
  const reachedMs = Date.parse(limit?.pace?.reachesLimitAt ?? "");
  if (reachedMs > last.atMs && reachedMs <= toMs) {
    last.forecast = last.reported;
    points.push({ atMs: reachedMs, forecast: 100 });
  }
  const label = `${WINDOW_NAMES[window]} over time`;
  return (
    <figure aria-label={label} className="h-56 text-xs tabular-nums">
      <Suspense fallback={<Skeleton className="h-full" />}>
        <LimitPlot label={label} fromMs={fromMs} toMs={toMs} points={points} />
      </Suspense>
    </figure>
  );
}
