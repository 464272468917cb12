import { z } from "zod";
import { filtersSchema, filterValueSchema } from "./filters";

const budgetSchema = z.object({
  scope: z.enum(["team", "project", "person"]),
  target: filterValueSchema
    .nullable()
    .describe(
      "A team, a project by its full or short name, or a person by id, address or name. The team null is everyone.",
    ),
  period: z.enum(["week", "month"]).describe("A week from Monday, or a calendar month."),
  amountUsd: z.number().positive().max(1e8),
  withoutSubscriptions: z.boolean().optional().describe("Leaves out the use that is known to run on a subscription."),
});
export type Budget = z.infer<typeof budgetSchema>;

const isDistinct = (budgets: Budget[]) =>
  new Set(budgets.map(({ scope, target, period }) => `${scope} ${period} ${target}`)).size === budgets.length;

export const budgetSettingsSchema = z.object({
  timeZone: filtersSchema.shape.tz.describe("Where each period starts and ends."),
  budgets: z
    .array(
      budgetSchema.refine(
        ({ scope, target }) => scope === "team" || target !== null,
        "a project's or a person's budget needs a target",
      ),
    )
    .max(1000)
    .refine(isDistinct, "there is already a budget for this and for that period"),
});
export type BudgetSettings = z.infer<typeof budgetSettingsSchema>;

const budgetStatusSchema = budgetSchema.extend({
  name: z.string(),
  from: z.string(),
  to: z.string(),
  warning: z.string().nullable().describe("Why it counts nothing: its target matches no name, or several."),
  spentUsd: z.number(),
  subscriptionUsd: z.number().describe("Use on subscriptions, which is in `spentUsd` unless `withoutSubscriptions`."),
  forecastUsd: z.number().describe("Spent, plus the time left at the pace of the last seven days."),
  incomplete: z.boolean().describe("Some tokens have no price, so more was spent."),
});
export type BudgetStatus = z.infer<typeof budgetStatusSchema>;

const budgetItemSchema = budgetStatusSchema.extend({
  previous: budgetStatusSchema
    .pick({ from: true, to: true, spentUsd: true, subscriptionUsd: true, incomplete: true })
    .describe("The whole week or month before."),
});
export type BudgetItem = z.infer<typeof budgetItemSchema>;

export const budgetsSchema = z.object({
  timeZone: z.string(),
  items: z.array(budgetItemSchema),
  nextCursor: z.null(),
});
export type Budgets = z.infer<typeof budgetsSchema>;
