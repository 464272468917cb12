import { byTime, groupBy, inPiecesOf } from "@/lib/common/lists";
import { DAY_MS } from "@/lib/common/time";
import type { Filters } from "@/lib/model/api/filters";
import type { UnknownReason } from "@/lib/model/coverage";
import type { NotLoaded } from "@/lib/model/inventory";
import { type Declared, declaredIn } from "@/lib/rules/declarations";
import { columns, computed, orNull, type Queryable, raw, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { whereSessions } from "../sessions/where-sessions";

export type Reader = Pick<Viewer, "personId" | "role">;

/** How far before a period its items' ages and its first changes are traced. */
const LOOKBACK_MS = 90 * DAY_MS;
const MAX_REMEMBERED = 1000;

interface Whereabouts {
  sessionId: string;
  personId: string;
  person: string;
  machine: string | null;
  project: string | null;
}

/** One record of a session's settings. They are null once they have expired. */
export interface Snapshot extends Whereabouts {
  at: number;
  declared: Declared | null;
}

export interface CoveredSession extends Whereabouts {
  lastAt: number;
  /** All that were in force in the period, in order, or why they are unknown. */
  settings: (Declared | UnknownReason)[];
  /** When the last of them was recorded. */
  settingsAt: number;
  notLoaded: NotLoaded[];
  everNotLoaded: NotLoaded[];
}

/** A digest stands for one content, so this never goes stale, and gives out nothing that the query did not allow. */
const remembered = new Map<string, Declared>();

async function loadDeclared(db: Queryable, sessionByDigest: Map<string, string>): Promise<Map<string, Declared>> {
  const found = new Map<string, Declared>();
  const missing = [...sessionByDigest].filter(([digest]) => {
    const known = remembered.get(digest);
    return !(known && found.set(digest, known));
  });
  for (const piece of inPiecesOf(200, missing)) {
    const rows = await db.query(sql`
      SELECT DISTINCT ON (digest) ${columns("snapshots", "digest", "settings")} FROM snapshots
      WHERE session_id = ANY(${piece.map(([, sessionId]) => sessionId)})
        AND digest = ANY(${piece.map(([digest]) => digest)})`);
    for (const { digest, settings } of rows) {
      if (!digest || !settings) continue;
      const declared = declaredIn(settings);
      found.set(digest, declared);
      if (remembered.size >= MAX_REMEMBERED) remembered.clear();
      remembered.set(digest, declared);
    }
  }
  return found;
}

const epochMs = (column: string) => raw(`round(date_part('epoch', ${column}) * 1000)`);
const WHOSE = sql`${columns("sessions s", "personId", "project")}, ${orNull(columns("people p", "name AS person"))}`;
const SOMEONE = "Someone";

/** Every snapshot that the reader may read, up to the end of the period, in order. The other filters do not apply. */
export async function loadSnapshots(
  db: Queryable,
  reader: Reader,
  { from, to }: Filters,
  lookbackMs = LOOKBACK_MS,
): Promise<Snapshot[]> {
  const since = from ? sql`s.last_at >= ${new Date(Math.max(0, Date.parse(from) - lookbackMs))}` : sql`TRUE`;
  // Most sessions repeat their settings, and a row for each would cost more than the rest.
  const groups = await db.query(sql`
    SELECT ${WHOSE}, ${columns("sessions s", "machine")}, ${columns("snapshots n", "digest")},
      ${computed<{ taken: [sessionId: string, at: number][] }>({
        taken: sql`json_agg(json_build_array(n.session_id, ${epochMs("n.at")}))`,
      })}
    FROM snapshots n JOIN sessions s ON s.session_id = n.session_id LEFT JOIN people p ON p.id = s.person_id
    WHERE ${since} AND ${to ? sql`n.at < ${new Date(to)}` : sql`TRUE`} AND ${mayRead(reader, sql`n.session_id`)}
    GROUP BY s.person_id, s.project, p.name, s.machine, n.digest`);
  const byDigest = await loadDeclared(
    db,
    new Map(groups.flatMap(({ digest, taken: [first] }) => (digest && first ? [[digest, first[0]]] : []))),
  );
  return groups
    .flatMap(({ digest, taken, personId, person, machine, project }) => {
      const declared = byDigest.get(digest ?? "") ?? null;
      return taken.map(([sessionId, at]) => ({
        sessionId,
        at,
        personId,
        person: person ?? SOMEONE,
        machine,
        project,
        declared,
      }));
    })
    .sort(byTime);
}

/** The sessions that the filters keep, oldest first. One that did nothing and recorded no settings says nothing. */
export async function loadSessions(
  db: Queryable,
  reader: Reader,
  filters: Filters,
  snapshots: Snapshot[],
): Promise<CoveredSession[]> {
  const groups = await db.query(sql`
    SELECT ${WHOSE}, ${columns("sessions s", "machine", "hooksNotLoaded", "hooksEverNotLoaded")},
      ${computed<{ readable: boolean; worked: boolean; sessions: [sessionId: string, lastAt: number][] }>({
        readable: mayRead(reader, sql`s.session_id`),
        worked: sql`s.prompts + s.tool_calls > 0`,
        sessions: sql`json_agg(json_build_array(s.session_id, ${epochMs("s.last_at")}))`,
      })}
    FROM sessions s LEFT JOIN people p ON p.id = s.person_id
    WHERE ${whereSessions(filters)}
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8`);
  const fromMs = filters.from ? Date.parse(filters.from) : -Infinity;
  const bySession = groupBy(snapshots, ({ sessionId }) => sessionId);
  return groups
    .flatMap(({ sessions, personId, person, project, machine, readable, worked, ...inventory }) =>
      sessions.flatMap(([sessionId, lastAt]): CoveredSession | [] => {
        const all = bySession.get(sessionId) ?? [];
        const inForce = all.filter((_, index) => (all[index + 1]?.at ?? Infinity) > fromMs);
        if (!worked && all.length === 0) return [];
        const unrecorded = readable ? "not_recorded" : "private";
        return {
          sessionId,
          personId,
          person: person ?? SOMEONE,
          project,
          machine: readable ? machine : null,
          lastAt,
          settings: all.length > 0 ? inForce.map(({ declared }) => declared ?? "expired") : [unrecorded],
          settingsAt: all.at(-1)?.at ?? lastAt,
          notLoaded: (readable && inventory.hooksNotLoaded) || [],
          everNotLoaded: (readable && inventory.hooksEverNotLoaded) || [],
        };
      }),
    )
    .sort((a, b) => a.lastAt - b.lastAt);
}
