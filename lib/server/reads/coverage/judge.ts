import { sumOf } from "@/lib/common/lists";
import type { CoveredItem } from "@/lib/model/api/coverage";
import { SETTINGS_LAYERS } from "@/lib/model/collector-event";
import type { CoverageStatus } from "@/lib/model/coverage";
import { keyOf } from "@/lib/rules/item-id";
import { isGuard } from "@/lib/rules/items";
import { type Entry, scopeOf } from "./catalog";
import type { CoveredSession } from "./load-records";
import { type Place, standingAt } from "./places";
import { type Standing, statusOfSession, worstOf } from "./standing";
import type { Person } from "./team";

export interface JudgedPerson extends Pick<Person, "personId" | "person"> {
  status: CoverageStatus;
  places: (Standing & { place: Place })[];
  groups: { status: CoverageStatus; sessions: CoveredSession[] }[];
}

/** Leaves out those who worked only in projects where the item is not looked for. */
export function judgePeople(entry: Entry, people: Person[]): JudgedPerson[] {
  const [wanted, scope] = [keyOf(entry.item.id), scopeOf(entry)];
  const isInScope = ({ project }: CoveredSession) => !scope || scope.includes(project);
  // A session that names no project may have been in one of them, or not.
  const counts = (session: CoveredSession) =>
    isInScope(session) || (session.project === null && typeof session.settings[0] === "string");
  return people.flatMap(({ personId, person, places: all, alike }) => {
    const groups = alike
      .filter(([first]) => counts(first))
      .map((sessions) => ({
        sessions,
        status: isInScope(sessions[0]) ? statusOfSession(sessions[0], wanted) : ("unknown" as const),
      }));
    const places = all
      .filter(({ session }) => counts(session))
      .map((place): JudgedPerson["places"][number] =>
        isInScope(place.session)
          ? { place, ...standingAt(place, wanted) }
          : { place, status: "unknown", reason: "not_recorded" },
      );
    if (places.length === 0 && all.length > 0) return [];
    return { personId, person, status: worstOf(places.map(({ status }) => status)), places, groups };
  });
}

function tally<T extends { status: CoverageStatus }>(items: T[], sizeOf: (item: T) => number) {
  const count = (status: CoverageStatus) => sumOf(items, (item) => (item.status === status ? sizeOf(item) : 0));
  return { has: count("has"), without: count("without"), unknown: count("unknown") };
}

export const tallySessions = (groups: JudgedPerson["groups"]) => tally(groups, ({ sessions }) => sessions.length);

export function summaryOf(entry: Entry, people: JudgedPerson[]): CoveredItem {
  return {
    ...entry.item,
    isGuard: isGuard(entry.item),
    layers: SETTINGS_LAYERS.filter((layer) => entry.layers.has(layer)),
    projects: scopeOf(entry),
    required: entry.required,
    people: tally(people, () => 1),
    without: people.flatMap(({ status, person }) => (status === "without" ? person : [])),
    sessions: tallySessions(people.flatMap(({ groups }) => groups)),
  };
}
