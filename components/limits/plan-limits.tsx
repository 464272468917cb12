"use client";

import { parseAsIsoDateTime, parseAsStringLiteral, useQueryStates } from "nuqs";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { Skeleton } from "@/components/ui/skeleton";
import { Tabs } from "@/components/ui/tabs";
import { formatMoment } from "@/lib/client/limits/labels";
import { POLLED } from "@/lib/client/limits/use-limits";
import { useApi } from "@/lib/client/use-api";
import { LIMIT_WINDOWS, WINDOW_NAMES } from "@/lib/model/plan-limits";
import { HitsCard, PastWindowsCard } from "./history-cards";
import { LimitChart } from "./limit-chart";
import { LimitStats } from "./limit-stats";
import { StatusLineNotices } from "./status-line-notices";
import { UseSplit } from "./use-split";

const PARAMS = { window: parseAsStringLiteral(LIMIT_WINDOWS).withDefault("five_hour"), resetsAt: parseAsIsoDateTime };
const TABS = LIMIT_WINDOWS.map((value) => ({ value, label: WINDOW_NAMES[value] }));

export function PlanLimits() {
  const [{ window, resetsAt }, setParams] = useQueryStates(PARAMS, { history: "push" });
  const query = useApi("/api/v1/limits/use", { window, resetsAt: resetsAt?.toISOString() }, POLLED);
  const period = query.data?.period;
  const tabs = (
    <Tabs
      label="Limit"
      variant="segmented"
      tabs={TABS}
      value={window}
      onChange={(next) => setParams({ window: next, resetsAt: null })}
    />
  );
  return (
    <div className="@container flex flex-col gap-3">
      <StatusLineNotices />
      <LimitStats />
      <Card
        title="How the window filled"
        description={period && `${formatMoment(period.startsAt)} to ${formatMoment(period.resetsAt)}`}
        actions={tabs}
      >
        <QueryState query={query} skeleton={<Skeleton className="h-56" />}>
          {(use) => <LimitChart window={window} use={use} />}
        </QueryState>
      </Card>
      {query.data?.period && <UseSplit use={query.data} />}
      <div className="grid gap-3 @2xl:grid-cols-2">
        <PastWindowsCard window={window} shown={period?.resetsAt} />
        <HitsCard />
      </div>
    </div>
  );
}
