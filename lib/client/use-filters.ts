import { parseAsNativeArrayOf, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useMemo } from "react";
import { periodOf, RANGES } from "@/lib/display/range";
import { type QueryParams, withParams } from "@/lib/model/api/url";
import { FACETS, type Facet, NO_VALUE } from "@/lib/model/facet";
import { useDefaultRange } from "./default-range";
import { browserTimeZone } from "./time-zone";
import { useNow } from "./use-now";

const VALUES = parseAsNativeArrayOf(parseAsString);

const PARSERS = {
  range: parseAsStringLiteral(RANGES),
  from: parseAsString,
  to: parseAsString,
  project: VALUES,
  branch: VALUES,
  person: VALUES,
  model: VALUES,
};

const NO_FACETS = { project: null, branch: null, person: null, model: null };

/** The filter bar's state, which lives in the URL. */
export function useFilters() {
  const [values, setValues] = useQueryStates(PARSERS, { history: "push" });
  const defaultRange = useDefaultRange();
  const now = new Date(useNow());
  const range = values.range ?? (values.from || values.to ? "custom" : defaultRange);
  const period = periodOf(range, values, now);
  const [from, to] = [period.from?.toISOString(), period.to?.toISOString()];
  const { project, branch, person, model } = values;

  const params = useMemo(
    () => ({ from, to, tz: browserTimeZone(), project, branch, person, model }),
    [from, to, project, branch, person, model],
  );

  return {
    /** What to send to the API: the fields of `filtersSchema`. */
    params,
    range,
    period,
    /** As they stand in the URL. */
    values,
    setValues,
    /** Whether anything recorded may be hidden, by the range or by a chip. */
    narrowed: range !== "all" || FACETS.some((facet) => values[facet].length > 0),
    /** Narrows to one value. A null value picks the rows that have none. */
    filterBy: (facet: Facet, value: string | null) => setValues({ [facet]: [value ?? NO_VALUE] }),
    /** Adds a value to a chip, or takes it off. */
    toggle: (facet: Facet, value: string) => {
      const others = values[facet].filter((chosen) => chosen !== value);
      const chosen = others.length < values[facet].length ? others : [...others, value];
      return setValues({ [facet]: chosen.length > 0 ? chosen : null });
    },
    clear: () => setValues({ ...NO_FACETS, range: "all", from: null, to: null }),
    /** A link to another page that takes the range and chips along. */
    hrefWith: (path: string, extra: QueryParams = {}) => withParams(path, { ...values, ...extra }),
  };
}
