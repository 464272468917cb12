"use client";

import type { ReactNode } from "react";
import { ModelChip } from "@/components/ui/model-chip";
import { useFilters } from "@/lib/client/use-filters";
import { useProjectName } from "@/lib/client/use-names";
import { formatPerson, UNKNOWN } from "@/lib/display/format";
import { billingLabel } from "@/lib/model/billing";
import type { Facet } from "@/lib/model/facet";
import { FilterButton } from "./filter-button";

interface Props {
  facet: Facet;
  value: string | null | undefined;
  /** What to show in place of the value, such as a person's name. */
  children?: ReactNode;
}

/** A project, branch, person or model that adds itself to the filter bar when clicked. */
export function FilterValue({ facet, value, children }: Props) {
  const projectName = useProjectName();
  const { filterBy } = useFilters();
  if (!value) return <span className="text-muted">{UNKNOWN}</span>;
  const name = typeof children === "string" ? children : undefined;
  const shown = {
    project: projectName(value),
    branch: value,
    team: value,
    billing: billingLabel(value),
    person: formatPerson(name ?? value),
    model: <ModelChip model={value} />,
  }[facet];
  return (
    <FilterButton name={name ?? value} onClick={() => filterBy(facet, value)}>
      {facet === "person" && name ? shown : (children ?? shown)}
    </FilterButton>
  );
}
