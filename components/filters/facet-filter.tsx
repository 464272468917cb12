import { Plus } from "lucide-react";
import { lazy, Suspense } from "react";
import { Popover } from "@/components/ui/popover";
import { SkeletonRows } from "@/components/ui/skeleton";
import { sentenceCase } from "@/lib/client/format";
import { facetLabel, usePersonName } from "@/lib/client/use-facet";
import { useFilters } from "@/lib/client/use-filters";
import type { Facet } from "@/lib/model/facet";
import { Chip } from "./chip";

const FacetOptions = lazy(() => import("./facet-options"));

export function FacetFilter({ facet }: { facet: Facet }) {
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
