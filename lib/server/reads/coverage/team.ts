import { compareText, groupBy, type Some } from "@/lib/common/lists";
import type { Requirement } from "@/lib/model/api/coverage";
import type { Filters } from "@/lib/model/api/filters";
import { FACETS, NO_VALUE, valuesOf } from "@/lib/model/facet";
import type { Declared } from "@/lib/rules/declarations";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { loadTeamsOf } from "@/lib/server/team/teams/current-teams";
import { loadRequirements } from "@/lib/server/watch/requirements";
import { equalsFilter } from "../filters";
import { type CoveredSession, loadSessions, loadSnapshots, type Reader, type Snapshot } from "./load-records";
import { byMachine, type Place, placesOf } from "./places";

export interface Person {
  personId: string;
  person: string;
  places: Place[];
  /** Their sessions, those with the same project and settings together, so that each group is judged once. */
  alike: Some<CoveredSession>[];
}

export interface Team {
  people: Person[];
  /** From before the period too. */
  snapshots: Snapshot[];
  /** Those that were in force in the period, or that its first ones replaced. */
  recent: Snapshot[];
  requirements: Requirement[];
}

/** Those who sent nothing are listed too, unless the filters ask for particular work. Members see no list of people. */
async function loadMembers(db: Queryable, reader: Reader, filters: Filters) {
  const { to, person, team, session } = filters;
  if (session || FACETS.some((facet) => facet !== "person" && facet !== "team" && filters[facet])) return [];
  const members = await db.query(sql`
    SELECT ${columns("people p", "id AS personId", "name AS person")} FROM people p
    WHERE suspended_at IS NULL AND role <> 'reported' ${equalsFilter(sql`p.id`, person)}
      AND (${reader.role !== "member"} OR p.id = ${reader.personId})
      AND ${to ? sql`created_at < ${new Date(to)}` : sql`TRUE`}`);
  if (!team) return members;
  const ids = members.map(({ personId }) => personId);
  const teamsOf = await loadTeamsOf(db, ids, to);
  return members.filter(({ personId }) => valuesOf(team).includes(teamsOf(personId).team ?? NO_VALUE));
}

function groupAlike(sessions: CoveredSession[]): Some<CoveredSession>[] {
  const numbers = new Map<Declared | string, number>();
  const numberOf = (settings: Declared | string) =>
    numbers.get(settings) ?? numbers.set(settings, numbers.size).size - 1;
  const keyOf = ({ project, settings, everNotLoaded }: CoveredSession) =>
    `${project}\n${settings.map(numberOf)}\n${everNotLoaded}`;
  return [...groupBy(sessions, keyOf).values()];
}

function recentOf(history: Snapshot[], fromMs: number, sessionIds: Set<string>): Snapshot[] {
  const active = new Set(history.flatMap(({ at, project }) => (at >= fromMs ? [project] : [])));
  const replaced = new Map(
    history.flatMap((each) => (each.at < fromMs && active.has(each.project) ? [[each.project, each]] : [])),
  );
  return [...replaced.values(), ...history.filter(({ at, sessionId }) => at >= fromMs || sessionIds.has(sessionId))];
}

export async function loadTeam(db: Queryable, reader: Reader, filters: Filters): Promise<Team> {
  const snapshots = await loadSnapshots(db, reader, filters);
  const [sessions, members, requirements] = await Promise.all([
    loadSessions(db, reader, filters, snapshots),
    loadMembers(db, reader, filters),
    loadRequirements(db),
  ]);
  const histories = byMachine(snapshots);
  const byPerson = groupBy(sessions, ({ personId }) => personId);
  const names = new Map([...members, ...sessions].map(({ personId, person }) => [personId, person]));
  const people = [...names].map(([personId, person]) => {
    const theirs = byPerson.get(personId) ?? [];
    return { personId, person, places: placesOf(theirs, histories), alike: groupAlike(theirs) };
  });
  const fromMs = filters.from ? Date.parse(filters.from) : -Infinity;
  const sessionIds = new Set(sessions.map(({ sessionId }) => sessionId));
  return {
    people: people.sort((a, b) => compareText(a.person, b.person) || compareText(a.personId, b.personId)),
    snapshots,
    recent: [...histories.values()].flatMap((history) => recentOf(history, fromMs, sessionIds)),
    requirements,
  };
}
