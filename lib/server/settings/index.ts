import type { z } from "zod";
import { coalesce, columns, type Queryable, sql } from "@/lib/server/db";

/** SQL, as ingest reads the capture policy for every request, and `hookscope report` the prices. */
const querySettings = coalesce((db, keys: string[]) =>
  db.query(sql`SELECT ${columns("settings", "key", "value")} FROM settings WHERE key = ANY(${[...new Set(keys)]})`),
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

export async function writeSetting(db: Queryable, key: string, value: object): Promise<void> {
  const update = { value, updatedAt: new Date() };
  await db.prisma.setting.upsert({ where: { key }, create: { key, ...update }, update });
}
