import { groupBy } from "@/lib/common/lists";
import { columns, computed, orNull, type Queryable, type Row, sql } from "@/lib/server/db";
import type { ProjectionState } from "../projection-state";

/** A session with work waiting. */
export interface PendingSession {
  sessionId: string;
  personId: string;
  deleted: boolean;
  inheritedThrough: Date | null;
  state: ProjectionState | null;
  /** A new chunk's row has that chunk's id. */
  pendingIds: Set<string>;
  /** The time of the earliest new record, or null for a rebuild. */
  changedFrom: Date | null;
  segments: Pick<Row<"segments">, "segment" | "startAt" | "joinKeys">[];
  /** It has more records to derive than a round should hold. */
  isOversized?: boolean;
  /** Chunks that wait and are not among `pendingIds` are left out. */
  isPartial?: boolean;
}

export async function loadPendingSessions(db: Queryable, sessionIds: string[]): Promise<PendingSession[]> {
  const work = computed<Pick<PendingSession, "deleted" | "changedFrom"> & { pendingIds: string[] }>({
    deleted: sql`t.deleted_at IS NOT NULL OR t.session_id IS NULL`,
    changedFrom: sql`p.changed_from`,
    pendingIds: sql`p.ids`,
  });
  const [sessions, segments] = await Promise.all([
    db.query(sql`
      SELECT ${columns("pending p", "sessionId")}, ${work}, ${columns("session_owners t", "personId", "inheritedThrough")},
        ${orNull(columns("sessions s", "projectionState AS state"))}
      FROM (
        SELECT session_id, array_agg(id) AS ids, CASE WHEN every(first_at IS NOT NULL) THEN min(first_at) END AS changed_from
        FROM pending WHERE session_id = ANY(${sessionIds}) GROUP BY session_id
      ) p
      LEFT JOIN session_owners t ON t.session_id = p.session_id
      LEFT JOIN sessions s ON s.session_id = p.session_id`),
    db.query(sql`
      SELECT ${columns("segments", "sessionId", "segment", "startAt", "joinKeys")}
      FROM segments WHERE session_id = ANY(${sessionIds}) ORDER BY session_id, segment`),
  ]);
  const segmentsOf = groupBy(segments, (segment) => segment.sessionId);
  return sessions.map((session) => ({
    ...session,
    pendingIds: new Set(session.pendingIds),
    segments: segmentsOf.get(session.sessionId) ?? [],
  }));
}

/** Those that were found deleted and still are, until `tx` ends. An expired session may have been resumed since. */
export async function lockDeleted(tx: Queryable, batch: PendingSession[]): Promise<string[]> {
  const deleted: string[] = [];
  for (const { sessionId } of batch.filter((pending) => pending.deleted)) {
    const [owner] = await tx.query(sql`
      SELECT ${columns("session_owners", "deletedAt")} FROM session_owners WHERE session_id = ${sessionId} FOR UPDATE`);
    if (!owner || owner.deletedAt) deleted.push(sessionId);
  }
  return deleted;
}
