import { countAs, type Queryable, queryOne, sql } from "@/lib/server/db";

export async function countSessions(db: Queryable): Promise<number> {
  return (await queryOne(db, sql`SELECT ${countAs("n")} FROM session_owners WHERE deleted_at IS NULL`)).n;
}
