/** What the filter bar can narrow by, besides time. */
export const FACETS = ["project", "branch", "team", "person", "model", "billing"] as const;
export type Facet = (typeof FACETS)[number];

/** As a project, branch, team or billing filter, picks the rows that have none. Git allows no colon in a branch name. */
export const NO_VALUE = ":none";

/** A filter keeps the rows that have any of its values. */
export type FilterValues = string | string[];

export const MAX_FILTER_VALUES = 100;

export const valuesOf = (filter: FilterValues | null | undefined): string[] => [filter ?? []].flat();

export const isFacet = (name: string): name is Facet => FACETS.some((facet) => facet === name);
