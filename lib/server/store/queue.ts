import { randomUUID } from "node:crypto";
import { countAs, type Queryable, queryOne, type Sql, sql } from "@/lib/server/db";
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

/** 0 when every read reflects all that was accepted. */
export async function countPending(db: Queryable): Promise<number> {
  return (await queryOne(db, sql`SELECT ${countAs("n")} FROM pending`)).n;
}
