"use client";

import { ContextCostCard } from "@/components/context/context-cost-card";
import { RebuildNotice } from "@/components/data/rebuild-notice";
import { FilterBar } from "@/components/filters/filter-bar";
import { NoMatches } from "@/components/filters/no-matches";
import { LoadMore } from "@/components/table/load-more";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Tabs } from "@/components/ui/tabs";
import { useToolStats, useToolView } from "@/lib/client/tools/use-tools";
import { TOOL_GROUPS } from "@/lib/model/tool-group";
import { CallsPanel } from "./calls-panel";
import { GROUP_NAMES } from "./tool-groups";
import { ToolTable } from "./tool-table";

const TABS = TOOL_GROUPS.map((value) => ({ value, label: GROUP_NAMES[value].tab }));

export function ToolUsage() {
  const [{ groupBy, key }, setView] = useToolView();
  const query = useToolStats();
  return (
    <>
      <Tabs
        label="Group by"
        tabs={TABS}
        value={groupBy}
        onChange={(value) => setView({ groupBy: value, key: null, outcome: null })}
      />
      <FilterBar />
      <RebuildNotice />
      <Card flush>
        <QueryState
          query={query}
          skeleton={<SkeletonRows rows={8} />}
          empty={<NoMatches things={GROUP_NAMES[groupBy].things} />}
        >
          {(rows) => <ToolTable rows={rows} />}
        </QueryState>
        <LoadMore query={query} />
      </Card>
      {query.data?.some((row) => row.upperBounds) && (
        <p className="text-muted text-xs">
          Times are of measured calls. A tool that has only imported calls shows ≤, as their times include any wait for
          a person.
        </p>
      )}
      {groupBy === "tool" && !!query.data?.length && (
        <div className="grid gap-3 lg:grid-cols-2">
          <ContextCostCard group="instructions" />
          <ContextCostCard group="hook" />
        </div>
      )}
      {key !== null && <CallsPanel toolKey={key} stats={query.data?.find((row) => row.key === key)} />}
    </>
  );
}
