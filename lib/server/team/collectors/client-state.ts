import { groupBy } from "@/lib/common/lists";
import type { CollectorRow } from "@/lib/model/api/collector";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";

/** Of each machine. A collector's older sessions say little of how it is now. */
const RECENT_SESSIONS = 20;

export type ClientState = Pick<CollectorRow, "clientVersion" | "failedMcpServers">;

function loadRecentSessions(db: Queryable, personIds: string[]) {
  // Materialised for Citus, as in mayRead.
  return db.query(sql`
    WITH recent AS MATERIALIZED (
      SELECT session_id FROM (
        SELECT session_id, row_number() OVER (PARTITION BY person_id, machine ORDER BY last_at DESC) AS age
        FROM sessions WHERE person_id = ANY(${personIds}) AND machine IS NOT NULL
      ) ranked WHERE age <= ${RECENT_SESSIONS})
    SELECT ${columns("sessions s", "personId", "machine", "project", "lastAt", "clientVersion", "failedMcpServers")},
      ${computed<{ collectorId: string | null }>({
        collectorId: sql`(SELECT collector_id FROM chunks c
          WHERE c.session_id = s.session_id AND collector_id IS NOT NULL ORDER BY c.last_at DESC LIMIT 1)`,
      })}
    FROM sessions s WHERE s.session_id IN (TABLE recent) ORDER BY s.last_at DESC`);
}

type RecentSession = Awaited<ReturnType<typeof loadRecentSessions>>[number];

/** A project's own servers are as its latest session found them, and all others as the latest of all did. */
function failedServersIn(sessions: RecentSession[]): ClientState["failedMcpServers"] {
  const telling = sessions.filter(({ failedMcpServers }) => failedMcpServers);
  if (telling.length === 0) return null;
  return [...groupBy(telling, ({ project }) => `${project}`).values()].flatMap(([latest], index) =>
    (latest.failedMcpServers ?? [])
      .filter(({ scope }) => index === 0 || scope === "project" || scope === "local")
      .map((server) => ({ ...server, project: latest.project, at: latest.lastAt.toISOString() })),
  );
}

/** What the latest sessions of these people's collectors tell of Claude Code there. */
export async function loadClientStates(db: Queryable, personIds: string[]) {
  const sessions = await loadRecentSessions(db, personIds);
  // A collector that gives no id is known by its machine.
  const byCollector = groupBy(
    sessions,
    ({ personId, collectorId, machine }) => `${personId} ${collectorId ?? machine}`,
  );
  return ({ personId, id }: Pick<CollectorRow, "personId" | "id">): ClientState => {
    const own = byCollector.get(`${personId} ${id}`) ?? [];
    return {
      clientVersion: own.find(({ clientVersion }) => clientVersion)?.clientVersion ?? null,
      failedMcpServers: failedServersIn(own),
    };
  };
}
