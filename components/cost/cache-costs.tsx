"use client";

import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { ViewAll } from "@/components/ui/view-all";
import { hasOnlyEstimates, useCostSummary } from "@/lib/client/cost/use-cost";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { sumOf } from "@/lib/common/lists";
import { formatUsdFine } from "@/lib/display/format";
import { SWITCH_GROUPS } from "@/lib/model/cost";
import { BreakdownCard } from "./breakdown-card";
import { EstimatesCard } from "./estimates-card";
import { Headline } from "./headline";
import { MatrixCard } from "./matrix-card";
import { SwitchGroupsCard } from "./switch-groups-card";
import { SwitchTable } from "./switch-table";
import { UnlessBlank } from "./unless-blank";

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
  const totalUsd = useCostSummary().data?.[things].actualUsd;
  const shownUsd = sumOf(query.data ?? [], (row) => (row.counted ? row.actualUsd : 0));
  const footer =
    query.hasNextPage &&
    !!totalUsd &&
    `The others wrote ${formatUsdFine(totalUsd - shownUsd)}, which makes ${formatUsdFine(totalUsd)} in all.`;
  return (
    <Card
      flush
      title={title}
      footer={footer}
      actions={<ViewAll href={hrefWith("/cost/switches", { kind })} things={things} />}
    >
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

/** What writing the cache cost, and what caused it. */
export function CacheCosts() {
  const { data } = useCostSummary();
  const hasSwitches = !data || data.switches.applied > 0;
  const isMeasured = !data || !hasOnlyEstimates(data);
  return (
    <UnlessBlank summary={data}>
      <Headline />
      {isMeasured && <BreakdownCard groupBy="cause" />}
      <div className="grid gap-3 @4xl:grid-cols-2">
        <EstimatesCard />
        <MatrixCard />
        {hasSwitches && SWITCH_GROUPS.map((groupBy) => <SwitchGroupsCard key={groupBy} groupBy={groupBy} />)}
      </div>
      <CostliestCard kind="switch" />
      <CostliestCard kind="resume" />
    </UnlessBlank>
  );
}
