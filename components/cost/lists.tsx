"use client";

import { Select } from "@/components/ui/select";
import { useCostSummary } from "@/lib/client/cost/use-cost";
import { useRowFilters } from "@/lib/client/cost/use-row-filters";
import { describeRequests } from "@/lib/display/cost/answer";
import { causeLabel, SUBSET_LABELS } from "@/lib/display/cost/labels";
import { CACHE_CAUSES } from "@/lib/model/cache";
import { REQUEST_SUBSETS } from "@/lib/model/cost";
import { RequestTable } from "./request-table";
import { RowList } from "./row-list";
import { SwitchTable } from "./switch-table";

interface ChoiceProps {
  param: "only" | "cause";
  label: string;
  all: string;
  values: readonly string[];
}

function Choice({ param, label, all, values }: ChoiceProps) {
  const filters = useRowFilters();
  const options = values.map((value) => ({ value, label: SUBSET_LABELS[value] ?? causeLabel(value) }));
  return (
    <Select
      aria-label={label}
      options={[{ value: "", label: all }, ...options]}
      value={filters.values[param] ?? ""}
      onChange={(value) => filters.setValues({ [param]: value || null })}
    />
  );
}

const KINDS = [
  { value: "switch", label: "Switches" },
  { value: "resume", label: "Resumes" },
  { value: "all", label: "Switches and resumes" },
] as const;

export function SwitchList() {
  const { values, setValues, switchParams } = useRowFilters();
  const { value, label } = KINDS.find((kind) => kind.value === values.kind) ?? KINDS[0];
  const subsets = ["applied", "blocked", "compared", "unsettled", value === "resume" ? "cold" : "round-trips"];
  const controls = (
    <>
      <Select aria-label="Kind" options={KINDS} value={value} onChange={(kind) => setValues({ kind, only: null })} />
      <Choice param="only" label="Show" all="Any outcome" values={subsets} />
    </>
  );
  return (
    <RowList
      title={label}
      description="Claude Code's estimate, settled against the next main-thread request."
      path="/api/v1/switches"
      params={switchParams}
      controls={controls}
    >
      {(rows) => <SwitchTable hotkeys label={label} rows={rows} />}
    </RowList>
  );
}

const REQUEST_LISTS = {
  ledger: { title: "Cache writes", description: "One row for each request that wrote.", path: "/api/v1/cache-writes" },
  requests: { title: "Requests", description: "Subagents and side requests included.", path: "/api/v1/requests" },
} as const;

export function RequestList({ list }: { list: keyof typeof REQUEST_LISTS }) {
  const { requestParams, clear } = useRowFilters();
  const summary = useCostSummary().data;
  const { description } = REQUEST_LISTS[list];
  const count = list === "requests" && !clear && summary ? `${describeRequests(summary)}. ` : "";
  const controls = (
    <>
      <Choice param="cause" label="Cause" all="Any cause" values={CACHE_CAUSES} />
      <Choice param="only" label="Show" all="All rows" values={REQUEST_SUBSETS} />
    </>
  );
  return (
    <RowList {...REQUEST_LISTS[list]} description={count + description} params={requestParams} controls={controls}>
      {(rows) => <RequestTable list={list} label={REQUEST_LISTS[list].title} rows={rows} />}
    </RowList>
  );
}
