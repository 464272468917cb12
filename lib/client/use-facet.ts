import { formatModel, formatProject, UNKNOWN } from "@/lib/display/format";
import { type Facet, NO_VALUE } from "@/lib/model/facet";
import { useApi } from "./use-api";
import { useFilters } from "./use-filters";

const PATH = "/api/v1/facets";

/** The values that a facet has within the other filters, the most used first. */
export function useFacetValues(facet: Facet, text: string) {
  return useApi(PATH, { ...useFilters().params, facet, q: text }, { live: false });
}

/** The URL holds a person's id, and a chip shows their name. */
export function usePersonName(person: string | null): string | null {
  const options = { enabled: person !== null, keepPrevious: false, live: false };
  const { data } = useApi(PATH, { facet: "person", person }, options);
  return person === null ? null : (data?.items[0]?.name ?? UNKNOWN);
}

export function facetLabel(facet: Facet, value: string): string {
  if (value === NO_VALUE) return "None";
  if (facet === "project") return formatProject(value);
  return facet === "model" ? formatModel(value) : value;
}
