import { randomUUID } from "node:crypto";
import { inPiecesOf } from "@/lib/common/lists";
import { type NewRow, type Queryable, type Sql, sql } from "@/lib/server/db";
import { insertRows, together } from "@/lib/server/db/rows";
import { SEGMENT_TABLES } from "@/lib/server/store/purge";
import type { DerivedRows, Projection } from "../project-session";
import type { PendingSession } from "../queue/pending-sessions";
import { updateOutcomes } from "./block-outcomes";
import type { TableRows } from "./table-rows";

/** The embedded database keeps the memory that its largest statement took. */
const SEGMENTS_PER_STATEMENT = 64;

export function deletePending(batch: PendingSession[]): Sql {
  return sql`
    DELETE FROM pending WHERE session_id = ANY(${batch.map(({ sessionId }) => sessionId)})
      AND id IN (SELECT unnest(${batch.flatMap(({ pendingIds }) => [...pendingIds])}::text[]))`;
}

const ofSessions = (projections: Projection[]): Sql =>
  sql`session_id = ANY(${projections.map(({ pending }) => pending.sessionId)})`;

const isWhole = ({ firstSegment }: Projection): boolean => firstSegment === 0;

/** The segments that these projections write. */
function inTheirSegments(projections: Projection[]): Sql {
  const tails = projections
    .filter((projection) => !isWhole(projection))
    .map(({ pending, firstSegment }) => sql`(session_id = ${pending.sessionId} AND segment >= ${firstSegment})`);
  return sql.join([ofSessions(projections.filter(isWhole)), ...tails], " OR ");
}

const deleteSegments = (where: Sql): Sql[] =>
  SEGMENT_TABLES.map((table) => sql`DELETE FROM ${sql.raw(table)} WHERE ${where}`);

function deleteOldRows(known: Projection[]): Sql[] {
  if (known.length === 0) return [];
  return [
    ...deleteSegments(inTheirSegments(known)),
    sql`DELETE FROM sessions WHERE ${ofSessions(known)}`,
    sql`DELETE FROM faults WHERE ${ofSessions(known.filter(isWhole))}`,
  ];
}

/**
 * A newly related session is rebuilt. Another is queued as for a record of this moment, so only its last segment is
 * derived again, unless its inputs turn out to have changed.
 */
function relatedToQueue({ inputs }: Projection, queuedAt: number) {
  const id = randomUUID();
  return [...new Set([...inputs.newlyRelatedIds, ...inputs.affectedIds])].map((sessionId) => ({
    sessionId,
    id,
    firstAt: inputs.newlyRelatedIds.includes(sessionId) ? undefined : queuedAt,
    queuedAt,
  }));
}

const insertSegments = (segments: TableRows[]): Sql[] =>
  SEGMENT_TABLES.flatMap((table) => {
    const rows = segments.flatMap<NewRow<typeof table>>((segment) => segment[table]);
    return rows.length > 0 ? [insertRows(table, rows)] : [];
  });

function insertSessions(projections: Projection[], now: number): Sql[] {
  const faults = projections.flatMap(({ pending: { sessionId }, faults }) =>
    faults.map((fault) => ({ sessionId, ...fault })),
  );
  const sessions = projections.map(({ session }) => ({ derivedAt: now, ...session }));
  const rechecks = projections.flatMap((projection) => relatedToQueue(projection, now));
  return [
    insertRows("sessions", sessions),
    ...(rechecks.length > 0 ? [insertRows("pending", rechecks)] : []),
    ...(faults.length > 0 ? [sql`${insertRows("faults", faults)} ON CONFLICT DO NOTHING`] : []),
  ];
}

async function insertInPieces(tx: Queryable, segments: TableRows[], withFirst: Sql[]): Promise<void> {
  const [first = [], ...later] = inPiecesOf(SEGMENTS_PER_STATEMENT, segments);
  await tx.query(together([...insertSegments(first), ...withFirst]));
  for (const piece of later) await tx.query(together(insertSegments(piece)));
  const outcomes = segments.flatMap((segment) => segment.earlierBlocks);
  if (outcomes.length > 0) await tx.query(updateOutcomes(outcomes));
}

/** Replaces rows and never adds to a counter, so that doing it twice changes nothing. */
export async function writeProjections(tx: Queryable, projections: Projection[]): Promise<void> {
  if (projections.length === 0) return;
  const known = projections.filter(({ pending }) => pending.state || pending.segments.length > 0);
  await tx.query(together([...deleteOldRows(known), deletePending(projections.map(({ pending }) => pending))]));
  const segments = projections.flatMap((projection) => projection.segments);
  await insertInPieces(tx, segments, insertSessions(projections, Date.now()));
}

/**
 * Replaces some segments of a session and leaves the later ones. Where the cuts have moved, an old segment goes as soon
 * as a new one has its number or reaches into its time, so that nothing ever counts twice.
 */
export async function writeRun(
  tx: Queryable,
  pending: PendingSession,
  rows: DerivedRows,
  nextAt: number,
): Promise<void> {
  const { firstSegment, segments } = rows;
  const kept = pending.segments.find(
    ({ segment, startAt }) => segment >= firstSegment + segments.length && startAt.getTime() >= nextAt,
  );
  const own = sql`session_id = ${pending.sessionId}`;
  const replaced = sql`${own} AND segment >= ${firstSegment} ${kept ? sql`AND segment < ${kept.segment}` : sql.empty}`;
  const faults = firstSegment === 0 ? [sql`DELETE FROM faults WHERE ${own}`] : [];
  await tx.query(together([...deleteSegments(replaced), ...faults]));
  // By this a search signature of the old text is refused.
  await insertInPieces(tx, segments, [sql`UPDATE sessions SET derived_at = ${new Date()} WHERE ${own}`]);
}
