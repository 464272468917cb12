import { type Db, sql } from "@/lib/server/db";
import { readSpans } from "@/lib/server/store";
import { SEGMENT_TABLES } from "@/lib/server/store/purge";

/** Everything that a page can read, for comparing two databases or one before and after a rebuild. */
export async function readTables(db: Db) {
  const tables = {};
  for (const table of SEGMENT_TABLES.filter((name) => name !== "segments")) {
    // Search's signatures are made later, in the background.
    const rows = await db.query(sql`SELECT to_jsonb(t) - 'signature' AS row FROM ${sql.raw(table)} t`);
    tables[table] = rows.map(({ row }) => JSON.stringify(row)).sort();
  }
  const sessions = await db.query(sql`
    SELECT session_id AS id, to_jsonb(s) - 'projection_state' - 'derived_at' AS row FROM sessions s ORDER BY session_id`);
  const spans = await Promise.all(sessions.map(({ id }) => readSpans(db, id)));
  return { ...tables, sessions, spans, faults: await db.query(sql`SELECT * FROM faults`) };
}
