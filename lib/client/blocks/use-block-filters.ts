import { parseAsBoolean, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { AFTERMATHS, BLOCK_KINDS, DECIDERS } from "@/lib/model/block";
import { useApi } from "../use-api";
import { useFilters } from "../use-filters";

export const useBlindSpots = () => useApi("/api/v1/blocks/blind-spots", useFilters().params);

const PARSERS = {
  by: parseAsStringLiteral([...DECIDERS, "outage"] as const),
  kind: parseAsStringLiteral(BLOCK_KINDS),
  aftermath: parseAsStringLiteral(AFTERMATHS),
  expected: parseAsBoolean,
  q: parseAsString,
  session: parseAsString,
  tool: parseAsString,
  rule: parseAsString,
  hook: parseAsString,
  shape: parseAsString,
};

/** The blocks page's own filters, on top of the filter bar's. */
export function useBlockFilters() {
  const [values, setValues] = useQueryStates(PARSERS, { history: "push" });
  const shared = useFilters();
  const isNarrowed = Object.values(values).some((value) => value !== null);
  return {
    values,
    setValues,
    params: { ...shared.params, ...values },
    /** Absent while there is nothing to clear. */
    clear: isNarrowed ? () => setValues(null) : undefined,
  };
}
