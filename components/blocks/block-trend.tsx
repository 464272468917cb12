"use client";

import { toTimePoints, unitFor } from "@/components/charts/time-buckets";
import { TimeChart } from "@/components/charts/time-chart";
import { Card } from "@/components/ui/card";
import { Count } from "@/components/ui/count";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { Skeleton } from "@/components/ui/skeleton";
import { Stat, StatRow } from "@/components/ui/stat";
import { useBlockFilters } from "@/lib/client/blocks/use-block-filters";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { useNow } from "@/lib/client/use-now";
import { AFTERMATH_LABELS, BLOCKERS, UNEXPECTED_MEANING } from "@/lib/display/blocks/labels";

const SERIES = Object.entries(BLOCKERS).map(([key, { label, color }]) => ({ key, label, color }));

function useBlockSummary() {
  const { period } = useFilters();
  const nowMs = useNow();
  const to = period.to ?? new Date(nowMs);
  const step = period.from && unitFor(period.from, to) === "hour" ? "quarter-hour" : "day";
  const query = useApi("/api/v1/blocks/summary", { ...useBlockFilters().params, step });
  const fitting = unitFor(period.from ?? new Date(query.data?.trend[0]?.at ?? to), to);
  return { period, query, unit: step === "day" && fitting === "hour" ? "day" : fitting };
}

export function BlockStats() {
  const { data } = useBlockSummary().query;
  const { hrefWith } = useFilters();
  const { values } = useBlockFilters();
  const only = (filter: object) => hrefWith("/blocks", { ...values, ...filter });
  return (
    <StatRow>
      <Stat label="Blocks" value={<Count value={data?.blocks} />} />
      <Stat
        label="Unexpected"
        definition={UNEXPECTED_MEANING}
        value={<Count value={data?.unexpected} />}
        href={only({ expected: false })}
      />
      <Stat
        label="Possible workarounds"
        definition={AFTERMATH_LABELS.workaround.meaning}
        value={<Count value={data?.workarounds} tone="failed" />}
        href={only({ aftermath: "workaround" })}
      />
      <Stat
        label="Classifier outages"
        definition={BLOCKERS.outage.meaning}
        value={<Count value={data?.outages} />}
        href={only({ by: "outage" })}
      />
    </StatRow>
  );
}

export function BlockTrend({ className }: { className?: string }) {
  const { query, period, unit } = useBlockSummary();
  return (
    <Card title="Blocks over time" className={className}>
      <QueryState
        query={query}
        skeleton={<Skeleton className="h-56" />}
        isEmpty={({ blocks }) => blocks === 0}
        empty={<EmptyState title="Nothing to chart" />}
      >
        {({ trend }) => (
          <TimeChart
            label="Blocks over time, by who blocked them"
            className="h-48"
            uncapped
            unit={unit}
            series={SERIES.filter(({ key }) => trend.some((row) => row.key === key))}
            points={toTimePoints(trend, period, unit)}
          />
        )}
      </QueryState>
    </Card>
  );
}
