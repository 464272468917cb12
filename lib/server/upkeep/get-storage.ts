import type { Storage } from "@/lib/model/api/data";
import { computed, type Queryable, queryOne, sql } from "@/lib/server/db";

export async function getStorage(db: Queryable): Promise<Storage> {
  const figures = computed<{ bytes: number; sessions: number; oldestAt: Date | null; isEmbedded: boolean }>({
    bytes: sql`pg_database_size(current_database())`,
    sessions: sql`count(*)`,
    oldestAt: sql`min(started_at)`,
    isEmbedded: sql`version() ILIKE '%emscripten%'`,
  });
  const { isEmbedded, oldestAt, ...counts } = await queryOne(db, sql`SELECT ${figures} FROM sessions`);
  return { database: isEmbedded ? "embedded" : "postgres", ...counts, oldestAt: oldestAt?.toISOString() ?? null };
}
