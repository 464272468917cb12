import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useFilters } from "../use-filters";

const PARSERS = {
  kind: parseAsStringLiteral(["switch", "resume", "all"] as const),
  sort: parseAsStringLiteral(["cost", "recent"] as const).withDefault("cost"),
  only: parseAsString,
  fromModel: parseAsString,
  source: parseAsString,
  cause: parseAsString,
  subagent: parseAsString,
  session: parseAsString,
};

/** What narrows a list of switches or requests beyond the filter bar. It lives in the URL, under the API's names. */
export function useRowFilters() {
  const [values, setValues] = useQueryStates(PARSERS, { history: "push" });
  const { sort: _, kind: __, ...narrowing } = values;
  const isNarrowed = Object.values(narrowing).some((value) => value !== null);
  return {
    values,
    setValues,
    params: { ...useFilters().params, ...values },
    clear: isNarrowed ? () => void setValues(null) : undefined,
  };
}
