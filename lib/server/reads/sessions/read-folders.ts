import { columns, computed, type Queryable, type RowOf, sql } from "@/lib/server/db";

const FOLDERS = sql`${columns("sessions s", "sessionId", "cwd AS projectDir")}, ${computed<{ homeDir: string | null }>({
  homeDir: sql`(SELECT settings ->> 'homeDir' FROM snapshots n WHERE n.session_id = s.session_id AND digest IS NOT NULL LIMIT 1)`,
})}`;
export type SessionFolders = RowOf<typeof FOLDERS>;

/** What the paths in rules start from, by session. */
export async function readFolders(db: Queryable, sessionIds: Set<string>) {
  const rows = await db.query(sql`SELECT ${FOLDERS} FROM sessions s WHERE session_id = ANY (${[...sessionIds]})`);
  return new Map(rows.map((row) => [row.sessionId, row]));
}
