import { countAs, type Queryable, queryOne, sql } from "@/lib/server/db";

export async function countSessions(db: Queryable, owners = sql`session_owners`): Promise<number> {
  return (await queryOne(db, sql`SELECT ${countAs("n")} FROM ${owners} WHERE deleted_at IS NULL`)).n;
}
