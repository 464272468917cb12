import { useApi } from "../use-api";
import { useFilters } from "../use-filters";

/** A reading belongs to no session's record, so live updates do not announce it. */
export const POLLED = { pollMs: 15_000 };

export const useLimits = () => useApi("/api/v1/limits", {}, POLLED);

export const usePlan = () => useApi("/api/v1/limits/plan", useFilters().params, { live: false, pollMs: 30_000 });

/** True where every figure on the page is the viewer's own use of a subscription, which bills no dollars. */
export const useIsOnPlan = (): boolean => usePlan().data?.coversFilters ?? false;
