import { guardRulesSchema } from "@/lib/model/guard-policy";
import { route } from "@/lib/server/http";
import { settingRoutes } from "@/lib/server/settings/setting-routes";
import { loadGuardRules, saveGuardRules } from "@/lib/server/watch/guard";

export const GET = route(
  { access: "read", summary: "Get the switch guard's policy", response: guardRulesSchema },
  ({ db }) => loadGuardRules(db),
);

export const { PUT, PATCH } = settingRoutes(guardRulesSchema, saveGuardRules, {
  PUT: "Set the switch guard's policy",
  PATCH: "Change part of the switch guard's policy",
});
