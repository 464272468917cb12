import { useApi } from "../use-api";
import { useFilters } from "../use-filters";

export const useBlindSpots = () => useApi("/api/v1/blocks/blind-spots", useFilters().params);
