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
import { type ItemOf, type ListPath, useCursorList } from "@/lib/client/use-api";
import { facetLabel } from "@/lib/client/use-facet";
import type { Exact } from "@/lib/model/api/routes";
import { ExportLink } from "../table/export-link";

const SORTS = [
  { value: "cost", label: "Costliest" },
  { value: "recent", label: "Newest" },
] as const;

/** Filters that a figure's link sets, and that have no control of their own. */
const CHIPS = [
  { param: "fromModel", name: "From", show: (model: string) => facetLabel("model", model) },
  { param: "source", name: "Source", show: (source: string) => source },
  { param: "subagent", name: "Subagent", show: (type: string) => facetLabel("branch", type) },
  { param: "session", name: "Session", show: (id: string) => id.slice(0, 8) },
];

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
        {CHIPS.map(({ param, name, show }) => {
          const value = values[param as keyof typeof values];
          return (
            value && <Chip key={param} name={name} value={show(value)} onRemove={() => setValues({ [param]: null })} />
          );
        })}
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
