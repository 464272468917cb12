import type { Activity } from "@/lib/model/api/sessions";
import { useApi } from "./use-api";

export const useActivityQuery = () => useApi("/api/v1/activity", {});

/** Whether and when anything was recorded. Its fields are undefined until the server has answered. */
export const useActivity = (): Partial<Activity> => useActivityQuery().data ?? {};
