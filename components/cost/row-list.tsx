"use client";

import type { ReactNode } from "react";
import { Chip } from "@/components/filters/chip";
import { FilterBar } from "@/components/filters/filter-bar";
import { NoMatches } from "@/components/filters/no-matches";
import { LoadMore } from "@/components/table/load-more";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Tabs } from "@/components/ui/tabs";
import { useRowFilters } from "@/lib/client/cost/use-row-filters";
import type { ItemOf, ListPath } from "@/lib/client/use-api";
import { useCursorList } from "@/lib/client/use-api";
import { facetLabel } from "@/lib/client/use-facet";
import { optionsOf } from "@/lib/display/format";
import type { Exact } from "@/lib/model/api/routes";
import { pullRequestLabel } from "@/lib/model/change-labels";
import { ExportLink } from "../table/export-link";

const SORTS = optionsOf({ cost: "Costliest", recent: "Newest" });

interface Props<P extends ListPath, Given> {
  title: string;
  description: string;
  path: P;
  params: Exact<Given, "GET", P>;
  /** The list's own filters. */
  controls: ReactNode;
  children: (rows: ItemOf<P>[]) => ReactNode;
}

/** The rows behind a figure: filtered, ranked, paged and exported. */
export function RowList<P extends ListPath, Given>({
  title,
  description,
  path,
  params,
  controls,
  children,
}: Props<P, Given>) {
  const { values, setValues, clear } = useRowFilters();
  const query = useCursorList<P, Given>(path, { ...params, limit: 50 });
  const things = title.toLowerCase();
  const chip = (param: keyof typeof values, name: string, show: (value: string) => string) =>
    values[param] && <Chip name={name} value={show(values[param])} onRemove={() => setValues({ [param]: null })} />;
  const actions = (
    <>
      <Tabs
        variant="segmented"
        label="Order"
        tabs={SORTS}
        value={values.sort}
        onChange={(sort) => setValues({ sort })}
      />
      <ExportLink<P, Given> path={path} params={params} things={things} />
    </>
  );
  return (
    <>
      <FilterBar>
        {controls}
        {/* A figure's link sets these, and they have no control of their own. */}
        {chip("fromModel", "From", (model) => facetLabel("model", model))}
        {chip("source", "Source", (source) => source)}
        {chip("subagent", "Subagent", (type) => facetLabel("branch", type))}
        {chip("pullRequest", "Pull request", pullRequestLabel)}
        {chip("session", "Session", (id) => id.slice(0, 8))}
      </FilterBar>
      <Card flush title={title} description={description} actions={actions}>
        <QueryState
          query={query}
          skeleton={<SkeletonRows rows={12} />}
          empty={<NoMatches things={things} onClear={clear} />}
        >
          {children}
        </QueryState>
        <LoadMore query={query} />
      </Card>
    </>
  );
}
