import { randomUUID } from "node:crypto";
import { columns, countAs, type Queryable, queryOne, type Sql, sql } from "@/lib/server/db";
import { wakeJob } from "@/lib/server/jobs";

export const PROJECTOR_JOB = "projector";

export function insertRebuilds(sessionIds?: string[]): Sql {
  return sql`
    INSERT INTO pending (session_id, id, first_at, queued_at)
    SELECT session_id, ${randomUUID()}::text, NULL, ${new Date()}::timestamptz FROM session_owners
    WHERE deleted_at IS NULL ${sessionIds ? sql`AND session_id = ANY(${sessionIds})` : sql.empty}`;
}

/** Has these sessions, or all, derived again from their facts. Their rows stay readable meanwhile. */
export async function queueRebuild(db: Queryable, sessionIds?: string[]): Promise<void> {
  await db.query(insertRebuilds(sessionIds));
  wakeJob(PROJECTOR_JOB);
}

/** For the rows of `sessions s` that meet a condition and have no work waiting. */
export async function queueRebuildWhere(db: Queryable, condition: Sql): Promise<void> {
  const found = await db.query(sql`
    SELECT ${columns("sessions s", "sessionId AS id")} FROM sessions s
    WHERE (${condition}) AND NOT EXISTS (SELECT FROM pending p WHERE p.session_id = s.session_id)`);
  const sessionIds = found.map(({ id }) => id);
  if (sessionIds.length > 0) await queueRebuild(db, sessionIds);
}

/** 0 when every read reflects all that was accepted. */
export async function countPending(db: Queryable): Promise<number> {
  return (await queryOne(db, sql`SELECT ${countAs("n")} FROM pending`)).n;
}
