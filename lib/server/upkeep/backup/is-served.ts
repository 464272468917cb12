import { type Db, sql } from "@/lib/server/db";

/** A server looks for work twice a second. */
const WATCH_SECONDS = 3;

const OTHERS = sql`
  SELECT FROM pg_stat_activity
  WHERE datname = current_database() AND application_name = 'hookscope' AND pid <> pg_backend_pid()`;

/**
 * Whether another Hookscope process, on any machine, uses this Postgres database. A connection alone does not tell,
 * since PgBouncer keeps those of a server that has stopped.
 */
export function isServed(db: Db, watchSeconds = WATCH_SECONDS): Promise<boolean> {
  return db.transaction(async (tx) => {
    if ((await tx.query(OTHERS)).length === 0) return false;
    await tx.query(sql`SELECT pg_sleep(${watchSeconds}), pg_stat_clear_snapshot()`);
    // now() is the start of the transaction. Another role's state is hidden, and counts as busy.
    return (await tx.query(sql`${OTHERS} AND (state IS DISTINCT FROM 'idle' OR state_change > now())`)).length > 0;
  });
}
