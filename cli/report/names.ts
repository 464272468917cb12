import { printable } from "@/lib/common/wording";
import { IS_SHORT_FOR } from "@/lib/display/short-names";
import type { CostReport } from "@/lib/model/api/cost";
import { NO_VALUE } from "@/lib/model/facet";
import { FILTERS, type Query } from "./load";

type Filter = (typeof FILTERS)[number];
type Warn = (message: string) => void;
const MOST_LISTED = 10;

function fullName(filter: Filter, typed: string, keys: (string | null)[], warn: Warn): string {
  if (keys.includes(typed === NO_VALUE ? null : typed)) return typed;
  const names = keys.filter((key) => key !== null);
  const fitting = names.filter((name) => IS_SHORT_FOR[filter](typed, name));
  const [only] = fitting;
  if (only && fitting.length === 1) return only;
  const listed = (only ? fitting : names)
    .slice(0, MOST_LISTED)
    .map((name) => `\n  ${printable(name)}`)
    .join("");
  if (only) throw new Error(`More than one ${filter} is called ${typed}. Give one of:${listed}`);
  // No error, since a new project or branch has rightly cost nothing yet.
  warn(`No spend is recorded for a ${filter} called ${typed}.${listed && ` The costliest are:${listed}`}`);
  return typed;
}

const isEmpty = ({ items, switches, resumes, sessionsWithoutUsage }: CostReport) =>
  items.length + switches.applied + resumes.applied + sessionsWithoutUsage === 0;

/** A name that matches nothing would read as $0.00. Names are looked up only then, as it takes all of history. */
export async function loadByShortNames(
  query: Query,
  load: (query: Query) => Promise<CostReport>,
  warn: Warn,
): Promise<CostReport> {
  const report = await load(query);
  if (!isEmpty(report)) return report;
  const named: Query = {};
  for (const filter of FILTERS) {
    const typed = query[filter];
    if (typed === undefined) continue;
    const { items } = await load({ groupBy: filter });
    const name = fullName(
      filter,
      typed,
      items.map(({ key }) => key),
      warn,
    );
    if (name !== typed) named[filter] = name;
  }
  return Object.keys(named).length > 0 ? load({ ...query, ...named }) : report;
}
