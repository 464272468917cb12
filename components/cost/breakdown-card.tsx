"use client";

import { LoadMore } from "@/components/table/load-more";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { modelColor } from "@/components/ui/model-chip";
import { QueryState } from "@/components/ui/query-state";
import { useCostSummary } from "@/lib/client/cost/use-cost";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { useProjectName } from "@/lib/client/use-names";
import { sumOf } from "@/lib/common/lists";
import { causeLabel } from "@/lib/display/cost/labels";
import { formatModel, formatUsd, type ProjectName } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { sessionTitle } from "@/lib/display/sessions/title";
import type { CostRow } from "@/lib/model/api/cost";
import type { QueryParams } from "@/lib/model/api/url";
import { billingLabel } from "@/lib/model/billing";
import { pullRequestLabel } from "@/lib/model/change-labels";
import { PULL_REQUEST_RULE } from "@/lib/model/changes";
import type { CarriedGroup } from "@/lib/model/context";
import type { CostGroup } from "@/lib/model/cost";
import { NO_WRITE } from "@/lib/model/cost";
import { NO_VALUE } from "@/lib/model/facet";
import { NO_TEAM } from "@/lib/model/team";
import { ExportLink } from "../table/export-link";
import { type CostItem, CostList } from "./cost-list";
import { RowsLink } from "./rows-link";
import { spendColor } from "./spend-series";

type Breakdown = Exclude<CostGroup, "day" | CarriedGroup>;

interface Look {
  title: string;
  description?: string;
  label(row: CostRow, projectName: ProjectName): string;
  /** The filter that picks a row's requests. */
  param: string;
  color?(key: string | null): string | undefined;
}

const LOOKS: Record<Breakdown, Look> = {
  cause: {
    title: "Cache writes by cause",
    label: ({ key }) => causeLabel(key ?? ""),
    param: "cause",
    color: spendColor,
  },
  model: { title: "By model", label: ({ key }) => formatModel(key ?? ""), param: "model", color: modelColor },
  team: { title: "By team", label: ({ key }) => key ?? NO_TEAM, param: "team" },
  billing: { title: "Billed or on a subscription", label: ({ key }) => billingLabel(key), param: "billing" },
  user: { title: "By person", label: ({ name, key }) => name ?? key ?? "", param: "person" },
  project: { title: "By project", label: ({ key }, projectName) => projectName(key), param: "project" },
  branch: {
    title: "By branch",
    label: ({ key, project }, projectName) =>
      key && project ? `${projectName(project)} · ${key}` : (key ?? "No branch"),
    param: "branch",
  },
  pullRequest: {
    title: "By pull request",
    description: PULL_REQUEST_RULE,
    label: ({ key }) => (key ? pullRequestLabel(key) : "No pull request"),
    param: "pullRequest",
  },
  subagent: { title: "By subagent type", label: ({ key }) => key ?? "Outside subagents", param: "subagent" },
  session: {
    title: "Costliest sessions",
    label: ({ key, name, readable = false }) => sessionTitle({ id: key ?? undefined, title: name, readable }),
    param: "session",
  },
};

/** Every cause fits, so that they visibly add up to the total. */
const rowsAtFirst = (groupBy: Breakdown) => (groupBy === "cause" ? 20 : 8);

function useBarItem(groupBy: Breakdown): (row: CostRow) => CostItem {
  const projectName = useProjectName();
  const { hrefWith } = useFilters();
  const { label, param, color } = LOOKS[groupBy];
  const list = groupBy === "cause" ? "ledger" : "requests";
  return (row) => {
    const params: QueryParams = { [param]: (groupBy === "user" ? row.personId : row.key) ?? NO_VALUE };
    if (groupBy === "branch" && row.key) params.project = row.project ?? NO_VALUE;
    const avoidable = (
      <RowsLink list="ledger" params={{ ...params, only: "avoidable" }} className="hover:underline @max-[21rem]:hidden">
        {formatUsd(row.avoidableUsd)} avoidable
      </RowsLink>
    );
    return {
      key: JSON.stringify([row.key, row.project]),
      label: label(row, projectName),
      value: groupBy === "cause" ? row.cacheWriteUsd : row.costUsd,
      subscriptionUsd: groupBy === "cause" ? null : row.subscriptionUsd,
      detail: row.unpricedTokens > 0 ? "has unpriced tokens" : !!row.avoidableUsd && avoidable,
      color: color?.(row.key),
      href: row.readable && row.key ? sessionHref(row.key) : hrefWith(`/cost/${list}`, params),
    };
  };
}

/** What the rows that are not loaded add up to. */
function othersOf(shown: CostItem[], totalUsd: number | null | undefined): CostItem {
  const value = typeof totalUsd === "number" ? Math.max(0, totalUsd - sumOf(shown, (item) => item.value)) : null;
  return { key: "others", label: "Others", value, isRest: true };
}

export function BreakdownCard({ groupBy }: { groupBy: Breakdown }) {
  const params = { ...useFilters().params, groupBy };
  const query = useCursorList("/api/v1/cost", { ...params, limit: rowsAtFirst(groupBy) });
  const toItem = useBarItem(groupBy);
  const spend = useCostSummary().data?.spend;
  const { title, description } = LOOKS[groupBy];

  return (
    <Card
      flush
      title={title}
      description={description}
      actions={<ExportLink path="/api/v1/cost" params={params} things={`spend by ${groupBy}`} />}
    >
      <QueryState query={query} empty={<EmptyState title="No measured spend" />} className="@container px-4 pt-1 pb-3">
        {(rows) => {
          const items = rows
            .filter(({ key }) => groupBy !== "cause" || key !== NO_WRITE)
            .map(toItem)
            .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
          if (query.hasNextPage)
            items.push(othersOf(items, groupBy === "cause" ? spend?.cacheWriteUsd : spend?.costUsd));
          return <CostList label={title} items={items} incomplete={!!spend?.unpricedTokens} />;
        }}
      </QueryState>
      <LoadMore query={query} />
    </Card>
  );
}
