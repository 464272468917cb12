import { sumOf } from "@/lib/common/lists";
import { columns, orNull, type Queryable, sql } from "@/lib/server/db";
import { openingOf, startOf } from "../load/session-tail";
import { RECORDS_PER_ROUND } from "./next-round";
import type { PendingSession } from "./pending-sessions";

/**
 * The earliest of a session's many waiting chunks. The others wait for later rounds as if they had yet to arrive, so a session
 * of any length is imported in bounded steps. A step takes at least as many new records as it derives again, which
 * keeps the total work linear.
 */
export async function firstStep(db: Queryable, pending: PendingSession): Promise<PendingSession> {
  const { sessionId, changedFrom, state, pendingIds } = pending;
  // Each step could have a rebuilt session, a fork or its parent derived from its start.
  if (!changedFrom || state?.relatedIds.length) return { ...pending, isOversized: true };
  const chunks = await db.query(sql`
    SELECT ${columns("chunks c", "id", "recordCount AS records")}, ${orNull(columns("pending p", "queuedAt"))}
    FROM chunks c LEFT JOIN pending p ON p.session_id = c.session_id AND p.id = c.id
    WHERE c.session_id = ${sessionId} AND last_at >= ${startOf(openingOf(pending))} ORDER BY c.first_at`);
  const derivedAgain = sumOf(chunks, ({ records, queuedAt }) => (queuedAt ? 0 : records));
  let room = Math.max(RECORDS_PER_ROUND, derivedAgain);
  const taken = new Set(pendingIds);
  for (const { id, records } of chunks.filter((chunk) => pendingIds.has(chunk.id))) {
    if (room <= 0) taken.delete(id);
    room -= records;
  }
  return { ...pending, pendingIds: taken, isPartial: true };
}
