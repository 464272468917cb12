import type { Advice, CostRow, CostSummary, MatrixCell, SeriesRow, SwitchGroupRow } from "@/lib/model/api/cost";
import type { CostGroup, SwitchGroup } from "@/lib/model/cost";
import type { QueryParams } from "../http";
import { type Page, useApi, useCursorList } from "../use-api";
import { useFilters } from "../use-filters";

const PATH = "/api/v1/cost";

export const useCostSummary = () => useApi<CostSummary>(`${PATH}/summary`, useFilters().params);
export const useAdvice = () => useCursorList<Advice>(`${PATH}/advice`, useFilters().params);
export const useSwitchMatrix = () => useCursorList<MatrixCell>(`${PATH}/matrix`, useFilters().params);

export const useCostGroups = (groupBy: CostGroup, limit: number) =>
  useCursorList<CostRow>(PATH, { ...useFilters().params, groupBy, limit });

export const useSwitchGroups = (groupBy: SwitchGroup) =>
  useCursorList<SwitchGroupRow>(`${PATH}/switch-groups`, { ...useFilters().params, groupBy, limit: 8 });

export const useSpendSeries = (params: QueryParams, options: { enabled: boolean }) =>
  useApi<Page<SeriesRow>>(`${PATH}/series`, { ...useFilters().params, ...params }, options);

/** Hooks carry estimates but no usage. */
export const hasOnlyEstimates = ({ spend }: CostSummary): boolean => spend.requests === 0 && spend.costUsd === null;

/** Unknown only when both are. */
export const plus = (a: number | null, b: number | null): number | null =>
  a === null && b === null ? null : (a ?? 0) + (b ?? 0);
