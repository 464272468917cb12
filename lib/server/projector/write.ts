import { randomUUID } from "node:crypto";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import { SEGMENT_TABLES } from "@/lib/server/store/purge";
import { insertRows, together } from "@/lib/server/store/rows";
import type { Backlog } from "./backlog";
import type { Projection } from "./project-session";

/** After every record, so that only the last segment is looked at unless the premises have changed. */
const RECHECK_AT = Date.UTC(9999, 6);

export function deletePending(backlogs: Backlog[]): Sql {
  return sql`
    DELETE FROM pending WHERE session_id = ANY(${backlogs.map(({ sessionId }) => sessionId)})
      AND id IN (SELECT unnest(${backlogs.flatMap(({ pendingIds }) => [...pendingIds])}::text[]))`;
}

function deleteStaleRows(projections: Projection[]): Sql[] {
  const known = projections.filter(({ backlog }) => backlog.memory);
  if (known.length === 0) return [];
  const idsOf = (some: Projection[]) => some.map(({ backlog }) => backlog.sessionId);
  const whole = sql`session_id = ANY(${idsOf(known.filter(({ firstSegment }) => firstSegment === 0))})`;
  const tails = known
    .filter(({ firstSegment }) => firstSegment > 0)
    .map(({ backlog, firstSegment }) => sql`(session_id = ${backlog.sessionId} AND segment >= ${firstSegment})`);
  const stale = sql.join([whole, ...tails], " OR ");
  return [
    ...SEGMENT_TABLES.map((table) => sql`DELETE FROM ${sql.raw(table)} WHERE ${stale}`),
    sql`DELETE FROM sessions WHERE session_id = ANY(${idsOf(known)})`,
    sql`DELETE FROM faults WHERE ${whole}`,
  ];
}

function relativesToQueue({ premises }: Projection, queuedAt: number): object[] {
  const id = randomUUID();
  return [...new Set([...premises.newRelatives, ...premises.affectedRelatives])].map((sessionId) => ({
    sessionId,
    id,
    firstAt: premises.newRelatives.includes(sessionId) ? undefined : RECHECK_AT,
    queuedAt,
  }));
}

function insertNewRows(projections: Projection[], now: number): Sql[] {
  const segments = projections.flatMap((projection) => projection.segments);
  const faults = projections.flatMap(({ backlog: { sessionId }, faults }) =>
    faults.map((fault) => ({ sessionId, ...fault })),
  );
  const tables = [
    ...SEGMENT_TABLES.map((table) => [table, segments.flatMap((segment) => segment[table])] as const),
    ["sessions", projections.map(({ session }) => ({ derivedAt: now, ...session }))] as const,
    ["pending", projections.flatMap((projection) => relativesToQueue(projection, now))] as const,
  ];
  return [
    ...tables.filter(([, rows]) => rows.length > 0).map(([table, rows]) => insertRows(table, rows)),
    ...(faults.length > 0 ? [sql`${insertRows("faults", faults)} ON CONFLICT DO NOTHING`] : []),
  ];
}

/** Replaces rows and never adds to a counter, so that doing it twice changes nothing. */
export async function writeProjections(tx: Queryable, projections: Projection[]): Promise<void> {
  if (projections.length === 0) return;
  await tx.query(together([...deleteStaleRows(projections), deletePending(projections.map(({ backlog }) => backlog))]));
  await tx.query(together(insertNewRows(projections, Date.now())));
}
