import { guardRulesSchema } from "@/lib/model/guard-policy";
import { route } from "@/lib/server/http";
import { settingRoutes, withWarnings, withWarningsSchema } from "@/lib/server/settings/setting-routes";
import { listGuardWarnings, loadGuardRules, saveGuardRules } from "@/lib/server/watch/guard";

export const GET = route(
  { access: "read", summary: "Get the switch guard's policy", response: withWarningsSchema(guardRulesSchema) },
  async ({ db }) => {
    const rules = await loadGuardRules(db);
    return withWarnings(rules, await listGuardWarnings(db, rules));
  },
);

export const { PUT, PATCH } = settingRoutes(
  guardRulesSchema,
  saveGuardRules,
  {
    PUT: "Set the switch guard's policy",
    PATCH: "Change part of the switch guard's policy",
  },
  listGuardWarnings,
);
