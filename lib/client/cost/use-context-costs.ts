import { useApi } from "../use-api";
import { useFilters } from "../use-filters";

export const useContextCosts = () => useApi("/api/v1/cost/context", useFilters().params);
