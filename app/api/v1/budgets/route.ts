import { budgetSettingsSchema, budgetsSchema } from "@/lib/model/api/budgets";
import { settingEditSchema } from "@/lib/model/api/setting-edit";
import { route } from "@/lib/server/http";
import { changeSetting } from "@/lib/server/settings/change-setting";
import { edited } from "@/lib/server/settings/setting-edit";
import { BUDGETS_SETTING, listBudgets, loadBudgetSettings } from "@/lib/server/watch/budgets";

const SETTING = { key: BUDGETS_SETTING, load: loadBudgetSettings };

export const GET = route(
  { access: "read", summary: "List the budgets, with spend and forecast", response: budgetsSchema },
  async ({ db }) => {
    const settings = await loadBudgetSettings(db);
    return { timeZone: settings.timeZone, items: await listBudgets(db, settings, new Date()), nextCursor: null };
  },
);

export const PUT = route(
  { access: "owner", summary: "Replace the budgets", body: budgetSettingsSchema, response: budgetSettingsSchema },
  ({ db, viewer, body }) => changeSetting(db, viewer, SETTING, body),
);

export const PATCH = route(
  {
    access: "owner",
    summary: "Add, change or remove some budgets",
    body: settingEditSchema,
    response: budgetSettingsSchema,
  },
  ({ db, viewer, body }) => changeSetting(db, viewer, SETTING, edited(budgetSettingsSchema, body)),
);
