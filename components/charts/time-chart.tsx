"use client";

import clsx from "clsx";
import { lazy, Suspense } from "react";
import { Skeleton } from "@/components/ui/skeleton";
import { useHydrated } from "@/lib/client/use-hydrated";
import { capSeries } from "./series";
import { Swatch } from "./swatch";
import type { TimeChartProps } from "./time-plot";

// Recharts is larger than the rest of the app, so a page paints before it arrives.
const TimePlot = lazy(() => import("./time-plot"));

export function TimeChart({ className = "h-56", ...props }: TimeChartProps) {
  const { series, points } = props.uncapped ? props : capSeries(props.series, props.points);
  // Rendered on the server, it would put its script before the page's own.
  const isHydrated = useHydrated();
  const placeholder = <Skeleton className="h-full" />;
  return (
    <figure aria-label={props.label} className="flex min-w-0 flex-col gap-2">
      <div className={clsx("text-xs tabular-nums", className)}>
        {isHydrated ? (
          <Suspense
            fallback={
              <div aria-busy className="h-full">
                {placeholder}
              </div>
            }
          >
            <TimePlot {...props} series={series} points={points} />
          </Suspense>
        ) : (
          placeholder
        )}
      </div>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
        {series.map((one) => (
          <li key={one.key} className="flex min-w-0 items-center gap-1.5">
            <Swatch {...one} key="swatch" />
            <span className="truncate">{one.label}</span>
          </li>
        ))}
      </ul>
    </figure>
  );
}
