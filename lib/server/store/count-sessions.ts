import { type Queryable, queryOne, sql } from "../db";

export async function countSessions(db: Queryable): Promise<number> {
  const { count } = await queryOne<{ count: number }>(
    db,
    sql`SELECT count(*) FROM session_owners WHERE deleted_at IS NULL`,
  );
  return count;
}
