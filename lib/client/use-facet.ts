import { formatModel, type ProjectName, UNKNOWN } from "@/lib/display/format";
import { billingLabel } from "@/lib/model/billing";
import { FACETS, type Facet, NO_VALUE } from "@/lib/model/facet";
import { useApi } from "./use-api";
import { useFilters } from "./use-filters";
import { useProjectName } from "./use-names";

const PATH = "/api/v1/facets";

/** The values that a facet has within the other filters, the most used first. */
export function useFacetValues(facet: Facet, text: string) {
  return useApi(PATH, { ...useFilters().params, [facet]: null, facet, q: text }, { live: false });
}

/** The filters in force, each with its values in words. The URL holds a person's id, and a chip shows their name. */
export function useFilterLabels(): { facet: Facet; label: string }[] {
  const { values } = useFilters();
  const projectName = useProjectName();
  const options = { enabled: values.person.length > 0, keepPrevious: false, live: false };
  const people = useApi(PATH, { facet: "person", person: values.person }, options).data?.items;
  const labelOf = (facet: Facet, value: string) =>
    facet === "person"
      ? (people?.find((person) => person.value === value)?.name ?? UNKNOWN)
      : facetLabel(facet, value, projectName);
  return FACETS.filter((facet) => values[facet].length > 0).map((facet) => ({
    facet,
    label: values[facet].map((value) => labelOf(facet, value)).join(", "),
  }));
}

export function facetLabel(facet: Facet, value: string, projectName?: ProjectName): string {
  if (facet === "billing") return billingLabel(value);
  if (value === NO_VALUE) return "None";
  if (facet === "project") return projectName?.(value) ?? value;
  return facet === "model" ? formatModel(value) : value;
}
