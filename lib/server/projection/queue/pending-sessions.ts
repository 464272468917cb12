import { groupBy } from "@/lib/common/lists";
import type { Totals } from "@/lib/derive/session/forks";
import type { SessionOrigin } from "@/lib/derive/session/origin";
import { type Queryable, sql } from "@/lib/server/db";

/** What the projector remembers of a session between runs, in `sessions.projection_state`. */
export interface ProjectionState {
  origin: SessionOrigin;
  totals: (Totals & { recordId: string })[];
  /** The sessions that hold some of the same rows. */
  relatedIds: string[];
  /** Of all that every segment depends on. */
  inputsDigest: string;
  /** Of all that the `ForkCopies` of a related session depend on. */
  forkDigest: string;
}

export interface SegmentEntry {
  segment: number;
  startAt: Date;
  joinKeys: Buffer;
}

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
  segments: SegmentEntry[];
  /** Chunks that wait and are not among `pendingIds` are left out. */
  isPartial?: boolean;
}

type Keyed<T> = T & { sessionId: string };

export async function loadPendingSessions(db: Queryable, sessionIds: string[]): Promise<PendingSession[]> {
  const [sessions, segments] = await Promise.all([
    db.query<Omit<PendingSession, "segments" | "pendingIds"> & { pendingIds: string[] }>(sql`
      SELECT p.*, t.person_id AS "personId", t.deleted_at IS NOT NULL OR t.session_id IS NULL AS deleted, s.projection_state AS state,
        t.inherited_through AS "inheritedThrough"
      FROM (
        SELECT session_id AS "sessionId", array_agg(id) AS "pendingIds",
          CASE WHEN every(first_at IS NOT NULL) THEN min(first_at) END AS "changedFrom"
        FROM pending WHERE session_id = ANY(${sessionIds}) GROUP BY session_id
      ) p
      LEFT JOIN session_owners t ON t.session_id = p."sessionId"
      LEFT JOIN sessions s ON s.session_id = p."sessionId"`),
    db.query<Keyed<SegmentEntry>>(sql`
      SELECT session_id AS "sessionId", segment, start_at AS "startAt", join_keys AS "joinKeys"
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
    const [owner] = await tx.query<{ isResumed: boolean }>(sql`
      SELECT deleted_at IS NULL AS "isResumed" FROM session_owners WHERE session_id = ${sessionId} FOR UPDATE`);
    if (!owner?.isResumed) deleted.push(sessionId);
  }
  return deleted;
}
