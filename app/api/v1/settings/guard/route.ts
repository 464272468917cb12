import { settingEditSchema } from "@/lib/model/api/setting-edit";
import { guardRulesSchema } from "@/lib/model/guard-policy";
import { route } from "@/lib/server/http";
import { edited } from "@/lib/server/settings/setting-edit";
import { loadGuardRules, saveGuardRules } from "@/lib/server/watch/guard";

export const GET = route(
  { access: "read", summary: "Get the switch guard's policy", response: guardRulesSchema },
  ({ db }) => loadGuardRules(db),
);

export const PUT = route(
  { access: "owner", summary: "Set the switch guard's policy", body: guardRulesSchema, response: guardRulesSchema },
  ({ db, viewer, body }) => saveGuardRules(db, viewer, body),
);

export const PATCH = route(
  {
    access: "owner",
    summary: "Change part of the switch guard's policy",
    body: settingEditSchema,
    response: guardRulesSchema,
  },
  ({ db, viewer, body }) => saveGuardRules(db, viewer, edited(guardRulesSchema, body)),
);
