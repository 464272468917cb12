import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ToolStats } from "@/lib/model/api/tools";
import { CALL_OUTCOMES, CALL_SORTS, TOOL_GROUPS } from "@/lib/model/tool-group";
import { useContextCosts } from "../cost/use-context-costs";
import { useCursorList } from "../use-api";
import { useFilters } from "../use-filters";

const TIMES = ["p50Ms", "p95Ms", "totalMs"] as const;
export type ToolTime = (typeof TIMES)[number];
const isTime = (sort: string): sort is ToolTime => TIMES.some((time) => time === sort);

const SORTS = [
  "calls",
  "failed",
  "failureRate",
  "blocked",
  "measured",
  ...TIMES,
  "resultTokens",
  "contextUsd",
] as const;
export type ToolSort = (typeof SORTS)[number];

const PARSERS = {
  groupBy: parseAsStringLiteral(TOOL_GROUPS).withDefault("tool"),
  sort: parseAsStringLiteral(SORTS).withDefault("calls"),
  order: parseAsStringLiteral(["asc", "desc"]).withDefault("desc"),
  /** The row whose calls are open. */
  key: parseAsString,
  outcome: parseAsStringLiteral(CALL_OUTCOMES),
  calls: parseAsStringLiteral(CALL_SORTS),
};

export const useToolView = () => useQueryStates(PARSERS, { history: "push" });

export function useToolStats() {
  const [{ groupBy }] = useToolView();
  return useCursorList("/api/v1/tools", { ...useFilters().params, groupBy, limit: 1000 });
}

/** A row with what it put into the context. */
export type ToolRow = ToolStats & Record<"resultTokens" | "contextUsd", number | null>;

const CONTEXT_GROUP = { tool: "tool", server: "mcpServer", skill: "skill", agent: undefined } as const;

export function useWithContext(rows: ToolStats[]): ToolRow[] {
  const group = CONTEXT_GROUP[useToolView()[0].groupBy];
  const { data } = useContextCosts();
  const costs = new Map((group && data?.[group])?.map((cost) => [cost.key, cost]));
  return rows.map((row) => {
    const cost = costs.get(row.key);
    return { ...row, resultTokens: cost?.tokens ?? null, contextUsd: cost?.usd ?? null };
  });
}

/** Someone who sorts the tools by time is looking for the slow calls. */
export function useCallSort() {
  const [{ sort, calls }] = useToolView();
  return calls ?? (isTime(sort) ? "duration" : "recent");
}

export function useToolCalls(key: string) {
  const [{ groupBy, outcome }] = useToolView();
  const params = { ...useFilters().params, groupBy, key, outcome, sort: useCallSort(), limit: 50 };
  // The reader has opened this list to go through it, so it holds still.
  return useCursorList("/api/v1/tools/calls", params, { keepPrevious: false, live: false });
}

/** An unknown figure sorts last in both directions, and an upper bound after every measured time. */
export function sortTools(rows: ToolRow[], sort: ToolSort, order: "asc" | "desc"): ToolRow[] {
  const sign = order === "asc" ? 1 : -1;
  const rank = (figure: number | null | undefined) => (typeof figure === "number" ? sign * figure : Number.MAX_VALUE);
  const boundOf = ({ upperBounds }: ToolStats) => (isTime(sort) ? upperBounds?.[sort] : undefined);
  return rows.toSorted((a, b) => rank(a[sort]) - rank(b[sort]) || rank(boundOf(a)) - rank(boundOf(b)));
}
