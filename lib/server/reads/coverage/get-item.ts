import { compareText } from "@/lib/common/lists";
import type { CoveragePlace, ItemCoverage, ItemQuery, PersonCoverage } from "@/lib/model/api/coverage";
import { COVERAGE_STATUSES, type CoverageStatus } from "@/lib/model/coverage";
import { type ItemKey, keyOf } from "@/lib/rules/item-id";
import type { Queryable } from "@/lib/server/db";
import { catalogOf, entryOf, findItem } from "./catalog";
import { type JudgedPerson, judgePeople, summaryOf, tallySessions } from "./judge";
import type { Reader } from "./load-records";
import { heldSince } from "./places";
import { loadTeam } from "./team";

const SESSIONS_SHOWN = 5;

const isoOf = (ms: number) => new Date(ms).toISOString();

const worstFirst = (a: { status: CoverageStatus }, b: { status: CoverageStatus }): number =>
  COVERAGE_STATUSES.indexOf(a.status) - COVERAGE_STATUSES.indexOf(b.status);

function placeOf(
  { place, status, reason, declaration }: JudgedPerson["places"][number],
  wanted: ItemKey,
): CoveragePlace {
  const { machine, project, sessionId, lastAt } = place.session;
  const since = status === "has" && declaration ? heldSince(place, wanted, declaration) : undefined;
  return {
    machine,
    configDir: typeof place.settings === "string" ? null : place.settings.configDir,
    project,
    status,
    reason: reason ?? null,
    layer: declaration?.layer ?? null,
    path: declaration?.path ?? null,
    since: since?.at === undefined ? null : isoOf(since.at),
    sinceIsFirstRecord: since?.isFirstRecord ?? false,
    sessionId,
    lastAt: isoOf(lastAt),
  };
}

function personOf({ places, groups, ...person }: JudgedPerson, wanted: ItemKey): PersonCoverage {
  return {
    ...person,
    places: places
      .map((place) => placeOf(place, wanted))
      .sort((a, b) => worstFirst(a, b) || compareText(b.lastAt, a.lastAt)),
    sessions: tallySessions(groups),
    sessionsWithout: groups
      .flatMap(({ status, sessions }) => (status === "without" ? sessions : []))
      .sort((a, b) => b.lastAt - a.lastAt)
      .slice(0, SESSIONS_SHOWN)
      .map(({ sessionId, project, lastAt }) => ({ sessionId, project, lastAt: isoOf(lastAt) })),
  };
}

/** Who has one item, where and since when, and who worked without it. */
export async function getItemCoverage(db: Queryable, reader: Reader, query: ItemQuery): Promise<ItemCoverage> {
  const { snapshots, recent, people, requirements } = await loadTeam(db, reader, query);
  const ever = catalogOf(snapshots, requirements);
  const item = findItem(ever, query);
  if (!item) return { item: null, people: [] };
  const entry = catalogOf(recent, requirements).get(item.id) ?? ever.get(item.id) ?? entryOf(item, requirements);
  if (item.text === null && entry.required.length === 0) return { item: null, people: [] };
  const judged = judgePeople(entry, people);
  return {
    item: summaryOf(entry, judged),
    people: judged.map((person) => personOf(person, keyOf(item.id))).sort(worstFirst),
  };
}
