import { capturePolicySchema } from "@/lib/model/api/collector";
import { route } from "@/lib/server/http";
import { settingRoutes } from "@/lib/server/settings/setting-routes";
import { loadCapturePolicy, saveCapturePolicy } from "@/lib/server/team/collectors/capture-policy";

export const GET = route(
  { access: "read", summary: "The most that may be captured", response: capturePolicySchema },
  ({ db }) => loadCapturePolicy(db),
);

export const { PUT, PATCH } = settingRoutes(capturePolicySchema, saveCapturePolicy, {
  PUT: "Set the most that may be captured",
  PATCH: "Change the capture level or some patterns",
});
