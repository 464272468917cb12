"use client";

import { useRouter } from "next/navigation";
import type { Series, TimePoint } from "@/components/charts/series";
import { type TimeUnit, toTimePoints, UNITS } from "@/components/charts/time-buckets";
import { TimeChart } from "@/components/charts/time-chart";
import { NoMatches } from "@/components/filters/no-matches";
import { QueryState } from "@/components/ui/query-state";
import { Skeleton } from "@/components/ui/skeleton";
import { useCostSummary, useSpendSeries } from "@/lib/client/cost/use-cost";
import { useFilters } from "@/lib/client/use-filters";
import { lastDay, toDay } from "@/lib/common/calendar";
import { formatUsd, formatUsdShort } from "@/lib/display/format";
import { onLocalCalendar, type Period } from "@/lib/display/range";
import type { SeriesRow } from "@/lib/model/api/cost";
import type { SpendStack } from "@/lib/model/cost";
import { seriesOf, stepOf, unitOf } from "./spend-series";

const PREVIOUS: Series = { key: ":previous", label: "Period before", color: "var(--color-muted)", dashed: true };
const LISTS = { cause: "ledger", model: "requests", kind: "requests", estimate: "switches" };

const pointsOf = (rows: SeriesRow[], period: Period, unit: TimeUnit): TimePoint[] =>
  toTimePoints(
    rows.map(({ at, key, usd }) => ({ at, key, value: usd })),
    period,
    unit,
  );

function withPrevious(points: TimePoint[], earlier: TimePoint[]): TimePoint[] {
  return points.map((point, index) => ({
    ...point,
    values: { ...point.values, [PREVIOUS.key]: earlier[index] ? (earlier[index].values[PREVIOUS.key] ?? 0) : null },
  }));
}

/** Stacked bars with the period before as a dashed line. A bar leads to its rows. `stack` is absent until known. */
export function SpendChart({ stack }: { stack: SpendStack | undefined }) {
  const router = useRouter();
  const { period: exact, params, hrefWith } = useFilters();
  const previous = useCostSummary().data?.previous;
  const step = stepOf(exact);
  // Days come as dates in the filter's zone, and are drawn as the viewer's days of the same names.
  const drawn = (period: Period) => (step === "day" ? onLocalCalendar(period, params.tz) : period);
  const period = drawn(exact);
  const query = useSpendSeries({ stack, step }, { enabled: stack !== undefined });
  const unit = unitOf(exact, query.data?.items);
  // Only hours and days line up with those of an earlier period.
  const compares = !!stack && !!previous?.requests && (unit === "hour" || unit === "day");
  const earlier = useSpendSeries({ stack, step, from: previous?.from, to: previous?.to }, { enabled: compares });

  function openRows({ atMs }: TimePoint) {
    const start = new Date(Math.max(atMs, period.from?.getTime() ?? atMs));
    const end = Math.min(UNITS[unit].start(new Date(atMs), 1).getTime(), period.to?.getTime() ?? Infinity);
    const zone = step === "day" ? undefined : params.tz;
    const days = { range: "custom", from: toDay(start, zone), to: lastDay(end, zone) };
    router.push(hrefWith(`/cost/${LISTS[stack ?? "kind"]}`, { ...days, kind: stack === "estimate" ? "all" : null }));
  }

  return (
    <QueryState
      query={query}
      skeleton={<Skeleton className="h-62" />}
      isEmpty={({ items }) => items.length === 0}
      empty={<NoMatches things={stack === "estimate" ? "estimates" : "costs"} />}
    >
      {({ items }) => {
        const points = pointsOf(items, period, unit);
        const series = seriesOf(
          stack ?? "kind",
          items.map(({ key }) => key),
        );
        const before = compares && earlier.data?.items.map((row) => ({ ...row, key: PREVIOUS.key }));
        const stretch = previous && drawn({ from: new Date(previous.from), to: new Date(previous.to) });
        return (
          <TimeChart
            label="Spend over time"
            unit={unit}
            series={before ? [...series, PREVIOUS] : series}
            points={before && stretch ? withPrevious(points, pointsOf(before, stretch, unit)) : points}
            formatValue={formatUsd}
            formatAxis={formatUsdShort}
            onSelect={openRows}
          />
        );
      }}
    </QueryState>
  );
}
