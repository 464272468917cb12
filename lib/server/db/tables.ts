import { readMigrations } from "./migrate";
import { raw, sql } from "./sql";
import type { Queryable } from "./types";

export interface Table {
  name: string;
  /** Those that can be written, with their SQL types. */
  columns: { name: string; type: string }[];
  key: string[];
}

export const identifier = (name: string) => raw(`"${name.replaceAll('"', '""')}"`);

/** Hookscope's tables as they are in the database, which may hold other tables too. */
export function listTables(db: Queryable): Promise<Table[]> {
  const names = readMigrations().flatMap(({ script }) =>
    [...script.matchAll(/(?:CREATE (?:UNLOGGED )?TABLE|ALTER TABLE \w+ RENAME TO) "?(\w+)/gi)].map((match) => match[1]),
  );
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
