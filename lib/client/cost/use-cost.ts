import type { CostSummary } from "@/lib/model/api/cost";
import type { Input } from "@/lib/model/api/routes";
import { useApi } from "../use-api";
import { useFilters } from "../use-filters";

export const useCostSummary = () => useApi("/api/v1/cost/summary", useFilters().params);
export const useCostReview = () => useApi("/api/v1/cost/review", useFilters().params);
export const useSpendSeries = (params: Input<"GET", "/api/v1/cost/series">, options: { enabled: boolean }) =>
  useApi("/api/v1/cost/series", { ...useFilters().params, ...params }, options);

/** Hooks carry estimates but no usage. */
export const hasOnlyEstimates = ({ spend }: CostSummary): boolean => spend.requests === 0 && spend.costUsd === null;

/** Unknown only when both are. */
export const plus = (a: number | null, b: number | null): number | null =>
  a === null && b === null ? null : (a ?? 0) + (b ?? 0);
