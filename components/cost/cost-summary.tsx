"use client";

import { CircleDollarSign } from "lucide-react";
import { NoMatches } from "@/components/filters/no-matches";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { ViewAll } from "@/components/ui/view-all";
import { hasOnlyEstimates, useCostSummary } from "@/lib/client/cost/use-cost";
import { useActivity } from "@/lib/client/use-activity";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import type { CostSummary as Summary } from "@/lib/model/api/cost";
import { SWITCH_GROUPS } from "@/lib/model/cost";
import { AdviceCard } from "./advice-card";
import { BreakdownCard } from "./breakdown-card";
import { EstimatesCard } from "./estimates-card";
import { Headline } from "./headline";
import { MatrixCard } from "./matrix-card";
import { SpendCard } from "./spend-card";
import { SwitchGroupsCard } from "./switch-groups-card";
import { SwitchTable } from "./switch-table";

function CostliestCard({ kind }: { kind: "switch" | "resume" }) {
  const { params, hrefWith } = useFilters();
  const things = kind === "switch" ? "switches" : "resumes";
  const query = useCursorList("/api/v1/switches", {
    ...params,
    kind,
    only: "applied",
    sort: "cost",
    limit: 5,
  });
  const title = `Costliest ${things}`;
  return (
    <Card flush title={title} actions={<ViewAll href={hrefWith("/cost/switches", { kind })} things={things} />}>
      <QueryState query={query} empty={<EmptyState title={`No ${things}`} />}>
        {(rows) => {
          // The others sort last, since another entry has their write.
          const counted = rows.filter(({ counted }) => counted);
          if (counted.length === 0) return <EmptyState title={`No ${things} with a cost of their own`} />;
          return <SwitchTable label={title} rows={counted} />;
        }}
      </QueryState>
    </Card>
  );
}

const BREAKDOWNS = ["cause", "session", "user", "project", "branch", "model", "subagent"] as const;

const isBlank = ({ spend, switches, resumes }: Summary) =>
  spend.costUsd === 0 && spend.requests + switches.applied + switches.blocked.count + resumes.applied === 0;

function Blank() {
  if (useActivity().lastAt !== null) return <NoMatches things="costs" />;
  return (
    <EmptyState
      icon={CircleDollarSign}
      title="No costs yet"
      action={<ButtonLink href="/">Connect Claude Code</ButtonLink>}
    >
      Spend, cache writes and model switches appear here as sessions run.{" "}
      <code className="font-mono text-xs">hookscope import</code> brings in past ones.
    </EmptyState>
  );
}

/** The whole review of a period, for the screen and for paper. */
export function CostSummary() {
  const { data } = useCostSummary();
  if (data && isBlank(data)) {
    return (
      <Card>
        <Blank />
      </Card>
    );
  }
  const hasSwitches = !data || data.switches.applied > 0;
  const isMeasured = !data || !hasOnlyEstimates(data);
  return (
    <div className="@container flex flex-col gap-3">
      <Headline />
      <SpendCard />
      {isMeasured && <AdviceCard />}
      <div className="grid gap-3 @4xl:grid-cols-2">
        <EstimatesCard />
        <MatrixCard />
        {hasSwitches && SWITCH_GROUPS.map((groupBy) => <SwitchGroupsCard key={groupBy} groupBy={groupBy} />)}
      </div>
      <CostliestCard kind="switch" />
      <CostliestCard kind="resume" />
      {isMeasured && (
        <div className="grid gap-3 @2xl:grid-cols-2 @6xl:grid-cols-6">
          {BREAKDOWNS.map((groupBy, index) => (
            <div key={groupBy} className={`grid min-w-0 ${index < 4 ? "@6xl:col-span-3" : "@6xl:col-span-2"}`}>
              <BreakdownCard groupBy={groupBy} />
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
