"use client";

import { RecentBlocks } from "@/components/blocks/recent-blocks";
import { RecentAlerts } from "@/components/budgets/alerts-card";
import { SpendOverTime } from "@/components/cost/spend-card";
import { FilterBar } from "@/components/filters/filter-bar";
import { LimitStats } from "@/components/limits/limit-stats";
import { StatusLineNotices } from "@/components/limits/status-line-notices";
import { WeeklyUseCard } from "@/components/limits/weekly-use-card";
import { Repricing } from "@/components/prices/repricing-notice";
import { QueryState } from "@/components/ui/query-state";
import { Skeleton } from "@/components/ui/skeleton";
import { usePlan } from "@/lib/client/limits/use-limits";
import { useActivityQuery } from "@/lib/client/use-activity";
import { ActiveSessions } from "./active-sessions";
import { ConnectGuide } from "./connect-guide";
import { Headline } from "./headline";
import { RecentSessions } from "./recent-sessions";

export function Overview() {
  const plan = usePlan().data;
  return (
    <QueryState
      query={useActivityQuery()}
      skeleton={<Skeleton className="h-96" />}
      empty={<ConnectGuide />}
      isEmpty={({ lastAt }) => lastAt === null}
      className="flex flex-col gap-3"
    >
      {() => (
        <>
          {plan?.subscriber && (
            <>
              <StatusLineNotices brief />
              <LimitStats />
            </>
          )}
          <FilterBar />
          <Repricing />
          <Headline />
          <ActiveSessions />
          <RecentAlerts />
          <RecentBlocks />
          {plan?.coversFilters ? <WeeklyUseCard /> : <SpendOverTime />}
          <RecentSessions />
        </>
      )}
    </QueryState>
  );
}
