import { countUntil, type Some, type Timed } from "@/lib/common/lists";

/** Hooks run async, so their time can trail the other sources' by this much. */
export const HOOK_LAG_MS = 1000;

/** Reports of one happening lie close together, and a bounded search keeps derive linear. */
export const REACH = 64;

/** Groups time-ordered reports that have no id in common: each joins the latest group that it fits. */
export function correlate<T>(reports: readonly T[], fits: (group: Some<T>, report: T) => boolean): Some<T>[] {
  const groups: Some<T>[] = [];
  for (const report of reports) {
    const group = groups.slice(-REACH).findLast((candidate) => fits(candidate, report));
    if (group) group.push(report);
    else groups.push([report]);
  }
  return groups;
}

/** What led to something at `at`: the latest fitting cause before it, or a nearer one whose hook ran late. */
export function causeOf<T extends Timed>(
  causes: readonly T[],
  at: number,
  fits: (cause: T) => boolean = () => true,
): T | undefined {
  const split = countUntil(causes, at);
  const before = causes.slice(Math.max(0, split - REACH), split).findLast(fits);
  const late = causes.slice(split, split + REACH).find((cause) => cause.at - at <= HOOK_LAG_MS && fits(cause));
  return late && (!before || late.at - at < at - before.at) ? late : before;
}
