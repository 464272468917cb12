import type { z } from "zod";
import { coalesce, type Queryable, sql } from "@/lib/server/db";

const querySettings = coalesce((db, keys: string[]) =>
  db.query<{ key: string; value: unknown }>(
    sql`SELECT key, value FROM settings WHERE key = ANY(${[...new Set(keys)]})`,
  ),
);

/** The stored value. A key never written gives the schema's default, or null if it has none. */
export async function readSetting<S extends z.ZodDefault | z.ZodPrefault>(
  db: Queryable,
  key: string,
  schema: S,
): Promise<z.output<S>>;
export async function readSetting<T>(db: Queryable, key: string, schema: z.ZodType<T>): Promise<T | null>;
export async function readSetting<T>(db: Queryable, key: string, schema: z.ZodType<T>): Promise<T | null> {
  const row = (await querySettings(db, key)).find((setting) => setting.key === key);
  return row ? schema.parse(row.value) : (schema.safeParse(undefined).data ?? null);
}

export async function writeSetting(db: Queryable, key: string, value: unknown): Promise<void> {
  await db.query(sql`
    INSERT INTO settings (key, value, updated_at) VALUES (${key}, ${JSON.stringify(value)}::jsonb, ${new Date()})
    ON CONFLICT (key) DO UPDATE SET value = excluded.value, updated_at = excluded.updated_at`);
}
