import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { CACHE_CAUSES } from "@/lib/model/cache";
import { NO_WRITE, REQUEST_SUBSETS, SWITCH_SUBSETS } from "@/lib/model/cost";
import { useFilters } from "../use-filters";

const PARSERS = {
  kind: parseAsStringLiteral(["switch", "resume", "all"] as const),
  sort: parseAsStringLiteral(["cost", "recent"] as const).withDefault("cost"),
  only: parseAsString,
  fromModel: parseAsString,
  source: parseAsString,
  cause: parseAsStringLiteral([...CACHE_CAUSES, NO_WRITE]),
  subagent: parseAsString,
  pullRequest: parseAsString,
  session: parseAsString,
};

/** What narrows a list of switches or requests beyond the filter bar. It lives in the URL, under the API's names. */
export function useRowFilters() {
  const [values, setValues] = useQueryStates(PARSERS, { history: "push" });
  const { sort, kind, only, fromModel, source, cause, subagent, pullRequest, session } = values;
  const isNarrowed = [only, fromModel, source, cause, subagent, pullRequest, session].some((value) => value !== null);
  const shared = { ...useFilters().params, sort, session };
  return {
    values,
    setValues,
    switchParams: { ...shared, kind, fromModel, source, only: SWITCH_SUBSETS.find((subset) => subset === only) },
    requestParams: { ...shared, cause, subagent, pullRequest, only: REQUEST_SUBSETS.find((subset) => subset === only) },
    clear: isNarrowed ? () => void setValues(null) : undefined,
  };
}
