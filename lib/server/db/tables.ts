import { appliedMigrations, readMigrations } from "./migrate";
import { raw, sql } from "./sql";
import type { Queryable } from "./types";

export interface Table {
  name: string;
  /** Those that can be written, with their SQL types. */
  columns: { name: string; type: string }[];
  key: string[];
}

export const identifier = (name: string) => raw(`"${name.replaceAll('"', '""')}"`);

/** `backup` and `restore` meet databases that are not upgraded, and 0.2.0 had another name for `session_owners`. */
export const ownersTableIn = (tables: Table[]) =>
  identifier(tables.some(({ name }) => name === "session_owners") ? "session_owners" : "streams");

const TABLE_CHANGE = /CREATE (?:UNLOGGED )?TABLE "?(\w+)|ALTER TABLE (\w+) RENAME TO (\w+)|DROP TABLE ([\w, ]+)/gi;

/** What the applied migrations have left. A name that they gave up may be someone else's by now. */
async function ownTableNames(db: Queryable): Promise<string[]> {
  const [history] = await db.query(sql`SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL`);
  const applied = history ? await appliedMigrations(db) : new Map();
  const scripts = readMigrations().flatMap(({ name, script }) => (applied.has(name) ? script : []));
  const names = new Set<string>();
  for (const [, created, oldName, newName, dropped] of scripts.join("\n").matchAll(TABLE_CHANGE)) {
    for (const name of (oldName ?? dropped)?.split(/, */) ?? []) names.delete(name);
    const name = created ?? newName;
    if (name) names.add(name);
  }
  return [...names];
}

/** Hookscope's tables as they are in the database, which may hold other tables too. */
export async function listTables(db: Queryable): Promise<Table[]> {
  const names = await ownTableNames(db);
  return db.query<Table>(sql`
    SELECT relname AS name,
      (SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum)
       FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns,
      ARRAY(SELECT attname::text FROM pg_index, unnest(indkey) WITH ORDINALITY AS key (attnum, place)
            JOIN pg_attribute USING (attnum)
            WHERE indrelid = c.oid AND indisprimary AND attrelid = c.oid ORDER BY place) AS key
    FROM pg_class c
    WHERE relname = ANY(${names}::text[]) AND relkind = 'r' AND pg_table_is_visible(c.oid)
    ORDER BY relname`);
}
