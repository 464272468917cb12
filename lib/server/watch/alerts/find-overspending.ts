import { toDay } from "@/lib/common/calendar";
import { dollars } from "@/lib/common/wording";
import type { BudgetStatus } from "@/lib/model/api/budgets";
import { BUDGET_WARNING_SHARE } from "@/lib/model/cost";
import { type Queryable, sql } from "@/lib/server/db";
import { covers, getBudgetStatuses, listSpenders, loadBudgetSettings } from "../budgets";
import { countRepricing } from "../prices/rates-in-use";
import { type Finding, liveRows } from "./finding";

function findingOf(budget: BudgetStatus, timeZone: string, now: Date): Finding {
  const { scope, target, period, name, amountUsd, spentUsd, forecastUsd } = budget;
  const isSpent = spentUsd >= amountUsd;
  const about = (start: string, isUsedUp: boolean) => [scope, target, period, start, amountUsd, isUsedUp];
  // By its first day, a period is the same one in every time zone. Version 0.2 went by its first moment.
  const firstDay = new Date(toDay(budget.from, timeZone)).toISOString();
  return {
    kind: "budget",
    about: about(firstDay, isSpent),
    // A price cut can take a budget that was used up back to the warning.
    coveredBy: [about(firstDay, true), about(budget.from, true), about(budget.from, isSpent)],
    at: now,
    personId: scope === "person" ? (target ?? undefined) : undefined,
    title: `${name}: the ${period}ly budget is ${isSpent ? "used up" : `${BUDGET_WARNING_SHARE * 100}% used`}`,
    text: `${dollars(spentUsd)} of ${dollars(amountUsd)} is spent. The forecast for the ${period} is ${dollars(forecastUsd)}.`,
    path: "/cost/budgets",
  };
}

/** Imported spend counts towards a budget, but only live spend within it raises the alert. */
export async function findOverspending(db: Queryable, now: Date): Promise<Finding[]> {
  const settings = await loadBudgetSettings(db);
  if (settings.budgets.length === 0) return [];
  // A total of old and new prices may never have been true.
  if ((await countRepricing(db)) > 0) return [];
  const spenders = await listSpenders(db, liveRows(sql`usage_buckets`, sql`TRUE`, now));
  const budgets = settings.budgets.filter((budget) => spenders.some((spender) => covers(budget, spender)));
  return (await getBudgetStatuses(db, { ...settings, budgets }, now))
    .filter(({ spentUsd, amountUsd }) => spentUsd >= amountUsd * BUDGET_WARNING_SHARE)
    .map((budget) => findingOf(budget, settings.timeZone, now));
}
