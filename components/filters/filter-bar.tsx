"use client";

import { ChevronDown, Plus } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { lazy, Suspense } from "react";
import { Popover } from "@/components/ui/popover";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useActivity } from "@/lib/client/use-activity";
import { useFilterLabels } from "@/lib/client/use-facet";
import { useFilters } from "@/lib/client/use-filters";
import { sentenceCase } from "@/lib/display/format";
import { FACETS, type Facet } from "@/lib/model/facet";
import { Chip } from "./chip";
import { RangePicker } from "./range-picker";

const FacetOptions = lazy(() => import("./facet-options"));

function FacetFilter({ facet, label }: { facet: Facet; label?: string }) {
  const { setValues, toggle } = useFilters();
  const name = sentenceCase(facet);
  const options = (close: () => void) => (
    <Suspense fallback={<SkeletonRows rows={3} />}>
      <FacetOptions
        facet={facet}
        onChoose={(chosen) => {
          close();
          toggle(facet, chosen);
        }}
      />
    </Suspense>
  );
  if (label === undefined) {
    return (
      <Popover label={name} icon={Plus} variant="ghost" className="w-88">
        {options}
      </Popover>
    );
  }
  const change = <span className="sr-only">Change {facet} filter</span>;
  return (
    <Chip name={name} value={label} onRemove={() => setValues({ [facet]: null })}>
      <Popover label={change} icon={ChevronDown} variant="ghost" size="sm" className="w-88">
        {options}
      </Popover>
    </Chip>
  );
}

/** The range and a chip for each facet, then the page's own controls. A page reads them with useFilters(). */
export function FilterBar({ children }: { children?: ReactNode }) {
  const labels = useFilterLabels();
  const { values } = useFilters();
  const isOffered: Partial<Record<Facet, boolean>> = {
    team: useActivity().team ?? false,
    billing: usePathname().startsWith("/cost"),
  };
  return (
    <fieldset aria-label="Filters" className="flex min-w-0 flex-wrap items-center gap-2 print:hidden">
      <RangePicker />
      <div className="flex min-w-0 flex-wrap gap-1">
        {FACETS.filter((facet) => isOffered[facet] !== false || values[facet].length > 0).map((facet) => (
          <FacetFilter key={facet} facet={facet} label={labels.find((set) => set.facet === facet)?.label} />
        ))}
      </div>
      {children}
    </fieldset>
  );
}
