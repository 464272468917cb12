import { printable } from "@/lib/common/wording";
import type { CostReport } from "@/lib/model/api/cost";
import { NO_VALUE, valuesOf } from "@/lib/model/facet";
import { choicesOf, type KnownName, modelPartsOf, namesFitting } from "@/lib/model/names";
import type { Query } from "./load";

const NAMED = ["project", "branch", "team", "person", "model"] as const;
type Named = (typeof NAMED)[number];
type Load = (query: Query) => Promise<CostReport>;
type Warn = (message: string) => void;

const listed = (names: KnownName[]) =>
  choicesOf(names)
    .map((name) => `\n  ${printable(name)}`)
    .join("");

function fullNames(filter: Named, typed: string, known: KnownName[], warn: Warn): string[] {
  if (typed === NO_VALUE) return [typed];
  const fitting = namesFitting(filter, typed, known);
  const isFamily = filter === "model" && modelPartsOf(typed)?.version === undefined;
  if (fitting.length > 1 && !isFamily) {
    throw new Error(`More than one ${filter} is called ${typed}. Give one of:${listed(fitting)}`);
  }
  if (fitting.length > 0) return fitting.map(({ value }) => value);
  // No error, since a new project or branch has rightly cost nothing yet.
  const costliest = known.length > 0 ? ` The costliest are:${listed(known)}` : "";
  warn(`No spend is recorded for a ${filter} called ${typed}.${costliest}`);
  return [typed];
}

/** Those that have spend, costliest first. */
async function loadNames(filter: Named, load: Load): Promise<KnownName[]> {
  const { items } = await load({ groupBy: filter === "person" ? "user" : filter });
  return items.flatMap(({ key, name, personId }): KnownName | [] => {
    if (key === null) return [];
    return personId ? { value: personId, name, email: key } : { value: key };
  });
}

const isEmpty = ({ items, switches, resumes, sessionsWithoutUsage }: CostReport) =>
  items.length + switches.applied + resumes.applied + sessionsWithoutUsage === 0;

/**
 * A name that matches nothing would read as $0.00. Looking names up takes all of history, so it is spared where each
 * filter has one value and the report has something in it.
 */
export async function loadByShortNames(query: Query, load: Load, warn: Warn): Promise<CostReport> {
  const report = await load(query);
  const ignored = [...NAMED, "billing" as const].find((filter) => query[filter] && !report.query[filter]);
  if (ignored) throw new Error(`That server is too old to filter by ${ignored}. Ask its owner to upgrade it.`);
  if (!isEmpty(report) && NAMED.every((filter) => valuesOf(query[filter]).length <= 1)) return report;
  const named: Query = {};
  for (const filter of NAMED.filter((name) => query[name])) {
    const [typed, known] = [valuesOf(query[filter]), await loadNames(filter, load)];
    const names = typed.flatMap((name) => fullNames(filter, name, known, warn));
    if (names.some((name, at) => name !== typed[at])) named[filter] = names.length > 1 ? names : (names[0] ?? "");
  }
  return Object.keys(named).length > 0 ? load({ ...query, ...named }) : report;
}
