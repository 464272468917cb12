"use client";

import { FilterBar } from "@/components/filters/filter-bar";
import { TextFilter } from "@/components/filters/text-filter";
import { Select } from "@/components/ui/select";
import { useItemFilters } from "@/lib/client/use-coverage";
import { kindLabel } from "@/lib/display/coverage";
import { ITEM_KINDS } from "@/lib/model/coverage";

const KINDS = [
  { value: "" as const, label: "Every kind" },
  ...ITEM_KINDS.map((kind) => ({ value: kind, label: `${kindLabel(kind)}s` })),
];

export function ItemFilterBar() {
  const { values, setValues } = useItemFilters();
  return (
    <FilterBar>
      <Select
        aria-label="Kind"
        options={KINDS}
        value={values.show ?? ""}
        onChange={(kind) => setValues({ show: kind || null })}
      />
      <TextFilter label="Rule or command" value={values.q} onChange={(q) => setValues({ q })} />
    </FilterBar>
  );
}
