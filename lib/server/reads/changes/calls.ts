import { absolutePath, foldersOf, pathWithin, toPosix } from "@/lib/rules/paths";
import { COMMAND_TOOLS } from "@/lib/rules/reach/effects";
import { EDIT_TOOLS } from "@/lib/rules/rule";
import { columns, computed, type Queryable, type Row, type RowOf, type Sql, sql } from "@/lib/server/db";

export const IS_EDIT = sql`t.edit IS NOT NULL`;

/** A command that fails may have done part of its work. An edit is in doubt only if no source says how it ended. */
export const HAS_NO_DIFF = sql`(t.status <> 'blocked' AND (t.tool = ANY (${COMMAND_TOOLS}) OR t.mcp_server IS NOT NULL)
  OR t.status = 'unknown' AND t.tool = ANY (${EDIT_TOOLS}))`;

/** Derived rows lose expired content only when they are next derived. `o` is the row of `session_owners`. */
export const isKept = (at: Sql): Sql => sql`(o.content_expired_through IS NULL OR o.content_expired_through < ${at})`;

const ifKept = (column: Sql) => sql`CASE WHEN ${isKept(sql`t.at`)} THEN ${column} END`;

const CALL = sql`${columns("tool_calls t", "segment", "position", "spanId", "at", "cwd")},
  ${columns("tool_calls t", "edit", "linesAdded", "linesRemoved", "patchRecordId")},
  ${computed<{ tool: string } & Pick<Row<"tool_calls">, "summary" | "target">>({
    tool: sql`t.tool`,
    summary: ifKept(sql`t.summary`),
    target: ifKept(sql`t.target`),
  })}`;
export type Call = RowOf<typeof CALL>;

export const listCalls = (db: Queryable, sessionId: string, where: Sql): Promise<Call[]> =>
  db.query(sql`
    SELECT ${CALL} FROM tool_calls t JOIN session_owners o USING (session_id)
    WHERE session_id = ${sessionId} AND ${where} ORDER BY t.at, t.segment, t.position`);

/** Where the session began. */
export async function folderOf(db: Queryable, sessionId: string): Promise<string | null> {
  const [row] = await db.query(sql`SELECT ${columns("sessions", "cwd")} FROM sessions WHERE session_id = ${sessionId}`);
  return row?.cwd ?? null;
}

export function editedPath({ target, cwd }: Call, folder: string | null): string | undefined {
  const path = target?.path;
  // Outside a drive, only a Windows folder shows that a backslash is no part of a name.
  const isWindows = toPosix(folder ?? "") !== (folder ?? "");
  return (
    path && absolutePath(isWindows ? toPosix(path).replaceAll("\\", "/") : path, foldersOf({ cwd: cwd ?? folder }))
  );
}

/** As git names it, where the session began at the top of its repository. */
export function shownPath(path: string, folder: string | null): string {
  const relative = folder === null ? null : pathWithin(folder, path);
  return relative === null ? path : relative || ".";
}
