import { compareText } from "@/lib/common/lists";
import type { Coverage, CoverageQuery, CoveredItem } from "@/lib/model/api/coverage";
import { ITEM_KINDS } from "@/lib/model/coverage";
import { bareItem } from "@/lib/rules/items";
import type { Queryable } from "@/lib/server/db";
import { rankedPage } from "../ranked-page";
import { catalogOf, entryOf, itemFilter } from "./catalog";
import { judgePeople, summaryOf } from "./judge";
import type { Reader } from "./load-records";
import { loadTeam, type Person } from "./team";

function urgencyOf({ required, isGuard, people }: CoveredItem): number {
  return (required.length > 0 ? 2 : 0) + (people.without > 0 && (isGuard || required.length > 0) ? 1 : 0);
}

const urgentFirst = (a: CoveredItem, b: CoveredItem): number =>
  urgencyOf(b) - urgencyOf(a) ||
  ITEM_KINDS.indexOf(a.kind) - ITEM_KINDS.indexOf(b.kind) ||
  compareText(`${a.text} ${a.id}`, `${b.text} ${b.id}`);

function whyUnknown({ personId, person, places }: Person): Coverage["unknownPeople"] {
  const reasons = places.flatMap(({ settings }) => (typeof settings === "string" ? settings : []));
  return reasons.length < places.length ? [] : [{ personId, person, reason: reasons.at(-1) ?? "no_sessions" }];
}

/** Every item in the settings of the period, and every required one. Those, and guards that someone lacks, come first. */
export async function listCoverage(db: Queryable, reader: Reader, query: CoverageQuery): Promise<Coverage> {
  const team = await loadTeam(db, reader, query);
  const catalog = catalogOf(team.recent, team.requirements);
  const unseen = team.requirements.filter(({ id }) => !catalog.has(id));
  const older = catalogOf(unseen.length > 0 ? team.snapshots : [], team.requirements);
  for (const { id } of unseen) catalog.set(id, older.get(id) ?? entryOf(bareItem(id), team.requirements));
  const isWanted = itemFilter(query);
  const items = [...catalog.values()]
    .filter(({ item }) => isWanted(item))
    .map((entry) => summaryOf(entry, judgePeople(entry, team.people)))
    .filter(({ required, sessions }) => required.length > 0 || sessions.has + sessions.without + sessions.unknown > 0)
    .sort(urgentFirst);
  return { ...rankedPage(query).slice(items), unknownPeople: team.people.flatMap(whyUnknown) };
}
