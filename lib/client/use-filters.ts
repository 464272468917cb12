import { useQueryStates } from "nuqs";
import { useMemo } from "react";
import { type QueryParams, withParams } from "@/lib/model/api/url";
import { FACETS, type Facet, NO_VALUE } from "@/lib/model/facet";
import { useDefaultRange } from "./default-range";
import { FILTER_PARSERS, resolveFilters } from "./filter-params";
import { useTimeZone } from "./server-clock";
import { useNow } from "./use-now";

const NO_FACETS = { project: null, branch: null, team: null, person: null, model: null, billing: null };

/** The filter bar's state, which lives in the URL. */
export function useFilters() {
  const [values, setValues] = useQueryStates(FILTER_PARSERS, { history: "push" });
  const [defaultRange, timeZone, nowMs] = [useDefaultRange(), useTimeZone(), useNow()];
  const resolved = useMemo(
    () => resolveFilters(values, { range: defaultRange, timeZone, nowMs }),
    [values, defaultRange, timeZone, nowMs],
  );

  return {
    ...resolved,
    /** As they stand in the URL. */
    values,
    setValues,
    /** Whether anything recorded may be hidden, by the range or by a chip. */
    narrowed: resolved.range !== "all" || FACETS.some((facet) => values[facet].length > 0),
    /** Narrows to one value. A null value picks the rows that have none. */
    filterBy: (facet: Facet, value: string | null) => setValues({ [facet]: [value ?? NO_VALUE] }),
    /** Adds a value to a chip, or takes it off. */
    toggle: (facet: Facet, value: string) => {
      const others: string[] = values[facet].filter((chosen) => chosen !== value);
      const chosen = others.length < values[facet].length ? others : [...others, value];
      return setValues({ [facet]: chosen.length > 0 ? chosen : null });
    },
    clear: () => setValues({ ...NO_FACETS, range: "all", from: null, to: null, tz: null }),
    /** A link to another page that takes the range and chips along. */
    hrefWith: (path: string, extra: QueryParams = {}) => withParams(path, { ...values, ...extra }),
  };
}
