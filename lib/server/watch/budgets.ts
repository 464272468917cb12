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
import { computed, type Db, type Queryable, type Sql, sql } from "@/lib/server/db";
import { billingOf } from "@/lib/server/reads/billing";
import { withTeam } from "@/lib/server/reads/teams";
import { readSetting } from "@/lib/server/settings";
import { type Change, changeSetting, thenResolving } from "@/lib/server/settings/change-setting";
import type { Viewer } from "@/lib/server/team";
import { checkNewTargets, type KnownTargets, loadKnownTargets, problemOf, withFullTargets } from "./budget-targets";

export const BUDGETS_SETTING = "budgets";

/** A whole week, so that the pace includes a weekend. */
const PACE_MS = 7 * DAY_MS;

/** A budget that was saved under a short name, before its project had a session, starts to count once it has. */
export async function loadBudgetSettings(db: Queryable): Promise<BudgetSettings> {
  const stored = await readSetting(db, BUDGETS_SETTING, budgetSettingsSchema.default({ timeZone: "UTC", budgets: [] }));
  return { ...stored, budgets: withFullTargets(stored.budgets, await loadKnownTargets(db, stored.budgets)) };
}

export async function saveBudgetSettings(db: Db, viewer: Viewer, change: Change<BudgetSettings>) {
  const known = await loadKnownTargets(db);
  const resolving = thenResolving(change, (wanted, stored) => {
    const budgets = withFullTargets(wanted.budgets, known);
    checkNewTargets(budgets, stored.budgets, known);
    return { ...wanted, budgets };
  });
  return changeSetting(db, viewer, { key: BUDGETS_SETTING, load: loadBudgetSettings }, resolving);
}

export async function listBudgetWarnings(db: Queryable, { budgets }: BudgetSettings): Promise<string[]> {
  const known = await loadKnownTargets(db, budgets);
  return budgets.flatMap((budget) => problemOf(budget, known) ?? []);
}

type Periods = Record<Budget["period"], CalendarPeriod>;

const periodsAt = (now: Date, ahead: number, timeZone: string): Periods => ({
  week: periodAt("week", now, ahead, timeZone),
  month: periodAt("month", now, ahead, timeZone),
});

type Sums = Record<"week" | "month" | "recent" | "weekUnpriced" | "monthUnpriced", number | null>;
type Spender = Record<Budget["scope"], string | null> & { onSubscription: boolean };
type Share = Sums & Spender;

const SPENDER = computed<Spender>({
  team: sql`team`,
  project: sql`project`,
  person: sql`person_id`,
  onSubscription: sql`coalesce(${billingOf("spent")} = 'subscription', FALSE)`,
});

/** Who spent in these rows of `usage_buckets`. */
export const listSpenders = (db: Queryable, buckets: Sql): Promise<Spender[]> =>
  db.query(sql`SELECT DISTINCT ${SPENDER} FROM ${withTeam(buckets)} spent`);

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
    SELECT ${SPENDER}, ${sums}
    FROM ${withTeam(sql`usage_buckets`)} spent
    WHERE at >= least(${month.from}::timestamptz, ${paceFrom}) AND at < greatest(${month.to}::timestamptz, ${week.to})
    GROUP BY 1, 2, 3, 4`);
}

/** A history shorter than a week is spread over the time it covers, and at least over a day. */
async function paceStretchMs(db: Queryable, now: Date): Promise<number> {
  const first = await db.prisma.usageBucket.findFirst({ select: { at: true }, orderBy: { at: "asc" } });
  return Math.min(PACE_MS, Math.max(DAY_MS, now.getTime() - (first?.at ?? now).getTime()));
}

function nameOf({ scope, target }: Budget, known: KnownTargets): string {
  if (scope === "person") return known.person.find(({ value }) => value === target)?.name ?? "An unknown person";
  return scope === "team" && target ? `Team ${target}` : (target ?? "Everyone");
}

const isFor = ({ scope, target }: Budget, spender: Spender) => target === null || spender[scope] === target;

export const covers = (budget: Budget, spender: Spender): boolean =>
  isFor(budget, spender) && !(budget.withoutSubscriptions && spender.onSubscription);

function spendOf(budget: Budget, periods: Periods, shares: Share[]) {
  const own = shares.filter((share) => covers(budget, share));
  const sum = (field: keyof Sums) => sumOf(own, (share) => share[field]);
  const subscribed = shares.filter((share) => share.onSubscription && isFor(budget, share));
  const { from, to } = periods[budget.period];
  const spent = {
    from: from.toISOString(),
    to: to.toISOString(),
    spentUsd: toUsd(sum(budget.period)),
    subscriptionUsd: toUsd(sumOf(subscribed, (share) => share[budget.period])),
    incomplete: sum(`${budget.period}Unpriced`) > 0,
  };
  return { spent, sum };
}

export async function getBudgetStatuses(db: Queryable, settings: BudgetSettings, now: Date): Promise<BudgetStatus[]> {
  if (settings.budgets.length === 0) return [];
  const periods = periodsAt(now, 0, settings.timeZone);
  const [shares, stretchMs, known] = await Promise.all([
    getShares(db, periods, new Date(bucketOf(now.getTime() - PACE_MS))),
    paceStretchMs(db, now),
    loadKnownTargets(db, settings.budgets),
  ]);
  return settings.budgets.map((budget) => {
    const { spent, sum } = spendOf(budget, periods, shares);
    const { to } = periods[budget.period];
    const toComeNanos = Math.round((sum("recent") / stretchMs) * (to.getTime() - now.getTime()));
    return {
      ...budget,
      name: nameOf(budget, known),
      warning: problemOf(budget, known),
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
