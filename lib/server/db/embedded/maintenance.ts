import type { PGlite } from "@electric-sql/pglite";
import type { Bridge } from "./bridge";

const CHECKPOINT_EVERY_MS = 5 * 60_000;

/**
 * Autovacuum's rules, for an engine that has no background workers. Its counters are lost in a crash,
 * so a table is also analysed when it has grown by half since its last statistics. The catalogs are only vacuumed.
 * Inserts alone never vacuum a TOAST table: that would write every payload again, to the log as well.
 */
const CHORES = `
  SELECT chore || ' ' || relid::regclass AS statement
  FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid,
    LATERAL (SELECT CASE
      WHEN n_dead_tup > 500 + 0.2 * reltuples OR (relkind = 'r' AND n_ins_since_vacuum > 2000 + 0.5 * reltuples)
        OR age(relfrozenxid) > 150000000 THEN 'VACUUM (PROCESS_TOAST false, ANALYZE ' || (schemaname = 'public') || ')'
      WHEN schemaname <> 'public' THEN NULL
      WHEN n_mod_since_analyze > 50 + 0.2 * reltuples
        OR pg_relation_size(relid) > 8192 * (10 + 1.5 * relpages) THEN 'ANALYZE'
    END AS chore) AS due
  WHERE relkind IN ('r', 't') AND chore IS NOT NULL`;

/** Gives a function to call every few seconds. Each chore takes its own turn, so that clients get in between. */
export function createMaintenance(engine: PGlite, bridge: Bridge): (nowMs: number) => Promise<void> {
  let checkpointed = { atMs: 0, position: "" };

  async function run<T>(statement: string): Promise<T[]> {
    let rows: T[] = [];
    await bridge.exclusively(async () => {
      rows = (await engine.query<T>(statement)).rows;
    });
    return rows;
  }

  const walPosition = async () => (await run<{ at: string }>("SELECT pg_current_wal_insert_lsn()::text AS at"))[0]?.at;

  return async (nowMs) => {
    if ((await walPosition()) === checkpointed.position) return;
    await run("SELECT pg_stat_force_next_flush()");
    for (const { statement } of await run<{ statement: string }>(CHORES)) await run(statement);
    if (nowMs - checkpointed.atMs < CHECKPOINT_EVERY_MS) return;
    await run("CHECKPOINT");
    checkpointed = { atMs: nowMs, position: (await walPosition()) ?? "" };
  };
}
