"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { lazy, Suspense } from "react";
import { Popover } from "@/components/ui/popover";
import { SkeletonRows } from "@/components/ui/skeleton";
import { facetLabel, usePersonName } from "@/lib/client/use-facet";
import { useFilters } from "@/lib/client/use-filters";
import { sentenceCase } from "@/lib/display/format";
import { FACETS, type Facet } from "@/lib/model/facet";
import { Chip } from "./chip";
import { RangePicker } from "./range-picker";

const FacetOptions = lazy(() => import("./facet-options"));

function FacetFilter({ facet }: { facet: Facet }) {
  const { values, setValues, filterBy } = useFilters();
  const value = values[facet];
  const personName = usePersonName(facet === "person" ? value : null);
  const name = sentenceCase(facet);
  if (value !== null) {
    return (
      <Chip name={name} value={personName ?? facetLabel(facet, value)} onRemove={() => setValues({ [facet]: null })} />
    );
  }
  return (
    <Popover label={name} icon={Plus} variant="ghost" className="w-88">
      {(close) => (
        <Suspense fallback={<SkeletonRows rows={3} />}>
          <FacetOptions
            facet={facet}
            onChoose={(chosen) => {
              close();
              filterBy(facet, chosen);
            }}
          />
        </Suspense>
      )}
    </Popover>
  );
}

/** Range, project, branch, person and model, then the page's own controls. A page reads them with useFilters(). */
export function FilterBar({ children }: { children?: ReactNode }) {
  return (
    <fieldset aria-label="Filters" className="flex min-w-0 flex-wrap items-center gap-2 print:hidden">
      <RangePicker />
      <div className="flex min-w-0 flex-wrap gap-1">
        {FACETS.map((facet) => (
          <FacetFilter key={facet} facet={facet} />
        ))}
      </div>
      {children}
    </fieldset>
  );
}
