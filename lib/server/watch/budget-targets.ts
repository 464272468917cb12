import type { Budget } from "@/lib/model/api/budgets";
import { describeUnresolved, type KnownName, namesFitting, resolveName } from "@/lib/model/names";
import type { Queryable } from "@/lib/server/db";
import { badRequest } from "@/lib/server/http/api-error";
import { listKnownNames } from "@/lib/server/reads/known-names";

export type KnownTargets = Record<Budget["scope"], KnownName[]>;

/** Without `budgets`, those of every scope. */
export async function loadKnownTargets(db: Queryable, budgets?: Budget[]): Promise<KnownTargets> {
  const load = (kind: Budget["scope"]) =>
    (budgets?.some(({ scope, target }) => scope === kind && target !== null) ?? true) ? listKnownNames(db, kind) : [];
  const [team, project, person] = await Promise.all([load("team"), load("project"), load("person")]);
  return { team, project, person };
}

const isSame = (a: Budget, b: Budget) => a.scope === b.scope && a.period === b.period && a.target === b.target;

/** Gives each budget its target's full name, as far as that makes it no second budget for the same thing. */
export function withFullTargets(budgets: Budget[], known: KnownTargets): Budget[] {
  const resolved = [...budgets];
  for (const [at, budget] of budgets.entries()) {
    const target = budget.target && resolveName(budget.scope, budget.target, known[budget.scope]);
    if (target && !resolved.some((other) => isSame(other, { ...budget, target }))) resolved[at] = { ...budget, target };
  }
  return resolved;
}

/** Why a budget, as `withFullTargets` left it, counts nothing. */
export function problemOf({ scope, target, period }: Budget, known: KnownTargets): string | null {
  if (target === null) return null;
  const full = resolveName(scope, target, known[scope]);
  if (full === undefined) return describeUnresolved(scope, target, known[scope]);
  return full === target ? null : `There is already a ${period}ly budget for ${target}, under its full name.`;
}

/** A project or a team may have its first session later, so only its budget is let through with a warning. */
export function checkNewTargets(budgets: Budget[], stored: Budget[], known: KnownTargets): void {
  for (const budget of budgets.filter((wanted) => !stored.some((old) => isSame(old, wanted)))) {
    const { scope, target } = budget;
    const problem = problemOf(budget, known);
    if (problem && (scope === "person" || namesFitting(scope, target ?? "", known[scope]).length > 0)) {
      throw badRequest(problem);
    }
  }
}
