import { parseAsArrayOf, parseAsString, parseAsStringLiteral, useQueryState, useQueryStates } from "nuqs";
import { SESSION_FLAGS, SESSION_GAPS, SESSION_SORTS, SESSION_STATUSES } from "@/lib/model/session-status";
import { useCursorList } from "../use-api";
import { useFilters } from "../use-filters";

const PAGE_ROWS = 50;

const PARSERS = {
  status: parseAsStringLiteral(SESSION_STATUSES),
  has: parseAsArrayOf(parseAsStringLiteral(SESSION_FLAGS)).withDefault([]),
  gap: parseAsStringLiteral(SESSION_GAPS),
  file: parseAsString,
  sort: parseAsStringLiteral(SESSION_SORTS).withDefault("recent"),
  order: parseAsStringLiteral(["asc", "desc"]).withDefault("desc"),
};

/** The session list's own part of the URL. */
export const useSessionView = () => useQueryStates(PARSERS, { history: "push" });

/** While there is a text, its matches take the place of the list. */
export const useSessionSearch = () => useQueryState("q", parseAsString);

export function useSessionList() {
  const [view] = useSessionView();
  const params = { ...useFilters().params, ...view, limit: PAGE_ROWS };
  return { query: useCursorList("/api/v1/sessions", params), params };
}
