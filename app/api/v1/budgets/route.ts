import { budgetSettingsSchema, budgetsSchema } from "@/lib/model/api/budgets";
import { route } from "@/lib/server/http";
import { settingRoutes } from "@/lib/server/settings/setting-routes";
import { listBudgets, listBudgetWarnings, loadBudgetSettings, saveBudgetSettings } from "@/lib/server/watch/budgets";

export const GET = route(
  { access: "read", summary: "List the budgets, with spend and forecast", response: budgetsSchema },
  async ({ db }) => {
    const settings = await loadBudgetSettings(db);
    return { timeZone: settings.timeZone, items: await listBudgets(db, settings, new Date()), nextCursor: null };
  },
);

export const { PUT, PATCH } = settingRoutes(
  budgetSettingsSchema,
  saveBudgetSettings,
  { PUT: "Replace the budgets", PATCH: "Add, change or remove some budgets" },
  listBudgetWarnings,
);
