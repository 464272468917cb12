import { columns, computed, type Queryable, type Sql, sql } from "@/lib/server/db";
import { forbidden, notFound } from "@/lib/server/http/api-error";
import { auditOncePerHour } from "./audit";
import type { Viewer } from "./viewer";

export const readsAll = ({ role }: Pick<Viewer, "role">) => role === "owner" || role === "reviewer";

/** Whether the viewer may read the session in a row of `session_owners t` even if it is not shared. */
export const mayReadUnshared = (viewer: Pick<Viewer, "personId" | "role">): Sql =>
  readsAll(viewer) ? sql`TRUE` : sql`(t.person_id = ${viewer.personId} AND NOT t.self_reported)`;

/**
 * The one rule for content, as a condition on a session id: reviewers and owners read all of it, and a member their
 * own sessions and those shared with the team. Filter with it, or mask a column:
 * sql`CASE WHEN ${mayRead(viewer, sql`s.session_id`)} THEN s.title END`.
 */
export function mayRead(viewer: Pick<Viewer, "personId" | "role">, sessionId: Sql): Sql {
  if (readsAll(viewer)) return sql`TRUE`;
  // Materialised, because Citus can then run it first and use the result anywhere in the outer query.
  return sql`(${sessionId} IN (
    WITH readable AS MATERIALIZED (
      SELECT session_id FROM session_owners t WHERE shared OR ${mayReadUnshared(viewer)}
    ) SELECT session_id FROM readable))`;
}

/** Throws 404 or 403 unless the viewer may read the session, and logs the opening of someone else's. */
export async function requireContent(db: Queryable, viewer: Viewer, sessionId: string): Promise<void> {
  const [session] = await db.query(sql`
    SELECT ${columns("session_owners s", "personId")},
      ${computed<{ readable: boolean }>({ readable: mayRead(viewer, sql`s.session_id`) })}
    FROM session_owners s WHERE session_id = ${sessionId} AND deleted_at IS NULL`);
  if (!session) throw notFound("There is no such session.");
  if (!session.readable) throw forbidden("This session is someone else's, and they have not shared it.");
  if (session.personId !== viewer.personId) await auditOncePerHour(db, viewer, "session.opened", sessionId);
}

/** The parts of the dashboard that quote many sessions at once. */
export type ExcerptsArea = "sessions" | "search" | "blocks" | "hooks" | "events" | "tools" | "cost";

/** Logs that someone who may read every session used a list that quotes them. Alone on a server, they see only their own. */
export async function auditExcerpts(db: Queryable, viewer: Viewer, area: ExcerptsArea): Promise<void> {
  if (!readsAll(viewer)) return;
  const isTeam = sql`EXISTS (SELECT 1 FROM people WHERE id <> ${viewer.personId})`;
  await auditOncePerHour(db, viewer, "excerpts.read", area, isTeam);
}
