import { type CalendarPeriod, periodAt } from "@/lib/common/calendar";
import { sumOf } from "@/lib/common/lists";
import { DAY_MS } from "@/lib/common/time";
import {
  type Budget,
  type BudgetItem,
  type BudgetSettings,
  type BudgetStatus,
  budgetSettingsSchema,
} from "@/lib/model/api/budgets";
import { bucketOf, toUsd } from "@/lib/model/usage";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import { readSetting } from "@/lib/server/settings";

export const BUDGETS_SETTING = "budgets";

/** A whole week, so that the pace includes a weekend. */
const PACE_MS = 7 * DAY_MS;

export const loadBudgetSettings = (db: Queryable): Promise<BudgetSettings> =>
  readSetting(db, BUDGETS_SETTING, budgetSettingsSchema.default({ timeZone: "UTC", budgets: [] }));

type Periods = Record<Budget["period"], CalendarPeriod>;

const periodsAt = (now: Date, ahead: number, timeZone: string): Periods => ({
  week: periodAt("week", now, ahead, timeZone),
  month: periodAt("month", now, ahead, timeZone),
});

type Sums = Record<"week" | "month" | "recent" | "weekUnpriced" | "monthUnpriced", number | null>;
type Share = Sums & { project: string | null; person: string };

/** One pass serves every budget. */
function getShares(db: Queryable, { week, month }: Periods, paceFrom: Date): Promise<Share[]> {
  const inWeek = sql`FILTER (WHERE at >= ${week.from} AND at < ${week.to})`;
  const inMonth = sql`FILTER (WHERE at >= ${month.from} AND at < ${month.to})`;
  const sums = computed<Sums>({
    recent: sql`sum(cost_nanos) FILTER (WHERE at >= ${paceFrom})`,
    week: sql`sum(cost_nanos) ${inWeek}`,
    month: sql`sum(cost_nanos) ${inMonth}`,
    weekUnpriced: sql`sum(unpriced_tokens) ${inWeek}`,
    monthUnpriced: sql`sum(unpriced_tokens) ${inMonth}`,
  });
  return db.query(sql`
    SELECT ${columns("usage_buckets", "project", "personId AS person")}, ${sums}
    FROM usage_buckets
    WHERE at >= least(${month.from}::timestamptz, ${paceFrom}) AND at < greatest(${month.to}::timestamptz, ${week.to})
    GROUP BY 1, 2`);
}

/** A history shorter than a week is spread over the time it covers, and at least over a day. */
async function paceStretchMs(db: Queryable, now: Date): Promise<number> {
  const first = await db.prisma.usageBucket.findFirst({ select: { at: true }, orderBy: { at: "asc" } });
  return Math.min(PACE_MS, Math.max(DAY_MS, now.getTime() - (first?.at ?? now).getTime()));
}

async function namesOf(db: Queryable, budgets: Budget[]): Promise<Map<string | null, string>> {
  const ids = budgets.flatMap(({ scope, target }) => (scope === "person" && target) || []);
  const people = await db.prisma.person.findMany({ where: { id: { in: ids } } });
  return new Map(people.map(({ id, name }) => [id, name]));
}

export const covers = ({ scope, target }: Budget, spender: Pick<Share, "project" | "person">): boolean =>
  scope === "team" || spender[scope] === target;

function spendOf(budget: Budget, periods: Periods, shares: Share[]) {
  const own = shares.filter((share) => covers(budget, share));
  const sum = (field: keyof Sums) => sumOf(own, (share) => share[field]);
  const { from, to } = periods[budget.period];
  const spent = {
    from: from.toISOString(),
    to: to.toISOString(),
    spentUsd: toUsd(sum(budget.period)),
    incomplete: sum(`${budget.period}Unpriced`) > 0,
  };
  return { spent, sum };
}

export async function getBudgetStatuses(db: Queryable, settings: BudgetSettings, now: Date): Promise<BudgetStatus[]> {
  if (settings.budgets.length === 0) return [];
  const periods = periodsAt(now, 0, settings.timeZone);
  const [shares, stretchMs, names] = await Promise.all([
    getShares(db, periods, new Date(bucketOf(now.getTime() - PACE_MS))),
    paceStretchMs(db, now),
    namesOf(db, settings.budgets),
  ]);
  return settings.budgets.map((budget) => {
    const { spent, sum } = spendOf(budget, periods, shares);
    const { to } = periods[budget.period];
    const toComeNanos = Math.round((sum("recent") / stretchMs) * (to.getTime() - now.getTime()));
    return {
      ...budget,
      name: budget.scope === "person" ? (names.get(budget.target) ?? "A deleted person") : (budget.target ?? "Team"),
      ...spent,
      forecastUsd: toUsd(sum(budget.period) + toComeNanos),
    };
  });
}

/** With the period before, which is the one under review when a week or month has just turned. */
export async function listBudgets(db: Queryable, settings: BudgetSettings, now: Date): Promise<BudgetItem[]> {
  if (settings.budgets.length === 0) return [];
  const periods = periodsAt(now, -1, settings.timeZone);
  const [statuses, shares] = await Promise.all([
    getBudgetStatuses(db, settings, now),
    getShares(db, periods, periods.week.from),
  ]);
  return statuses.map((status) => ({ ...status, previous: spendOf(status, periods, shares).spent }));
}
