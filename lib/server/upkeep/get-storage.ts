import type { Storage } from "@/lib/model/api/data";
import { type Queryable, queryOne, sql } from "@/lib/server/db";

export async function getStorage(db: Queryable): Promise<Storage> {
  const row = await queryOne<{ bytes: number; sessions: number; oldestAt: Date | null; isEmbedded: boolean }>(
    db,
    sql`
    SELECT pg_database_size(current_database()) AS bytes, count(*) AS sessions, min(started_at) AS "oldestAt",
      version() ILIKE '%emscripten%' AS "isEmbedded"
    FROM sessions`,
  );
  const { isEmbedded, oldestAt, ...counts } = row;
  return { database: isEmbedded ? "embedded" : "postgres", ...counts, oldestAt: oldestAt?.toISOString() ?? null };
}
