import { retentionSchema } from "@/lib/model/api/data";
import { route } from "@/lib/server/http";
import { settingRoutes } from "@/lib/server/settings/setting-routes";
import { loadRetention, saveRetention } from "@/lib/server/upkeep/retention/retention";

export const GET = route(
  { access: "read", summary: "How long content and figures are kept", response: retentionSchema },
  ({ db }) => loadRetention(db),
);

export const { PUT, PATCH } = settingRoutes(retentionSchema, saveRetention, {
  PUT: "Set how long content and figures are kept",
  PATCH: "Change a retention period",
});
