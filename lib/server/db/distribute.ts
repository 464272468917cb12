import { sql } from "./sql";
import { listTables, type Table } from "./tables";
import type { Db } from "./types";

export interface Placement {
  table: string;
  /** Null for a small table that every node holds whole. */
  column: string | null;
}

/** A session's rows stay together. */
function placementOf({ name, key }: Table): Placement {
  // This one grows with the sessions but belongs to none.
  if (name === "transcript_ids") return { table: name, column: "id" };
  return { table: name, column: key[0] === "session_id" ? "session_id" : null };
}

/** Spreads over a Citus cluster each table that is not spread yet, and gives those. */
export async function distributeTables(db: Db): Promise<Placement[]> {
  const [citus] = await db.query(sql`SELECT FROM pg_extension WHERE extname = 'citus'`);
  if (!citus) {
    throw new Error(
      "This database has no Citus extension. Point HOOKSCOPE_DATABASE_URL at a Citus coordinator " +
        "on which `CREATE EXTENSION citus` has been run and the workers have been added.",
    );
  }
  const done = await db.query<{ name: string }>(sql`
    SELECT table_name::text AS name FROM citus_tables WHERE citus_table_type IN ('distributed', 'reference')`);
  const tables = (await listTables(db)).filter((table) => !done.some(({ name }) => name === table.name));
  const placements = tables.map(placementOf);
  for (const { table, column } of placements) {
    // Tables distributed by columns of one type and collation are co-located by default.
    await db.transaction(
      async (tx) => {
        if (!column) return tx.query(sql`SELECT create_reference_table(${table})`);
        await tx.query(sql`SELECT create_distributed_table(${table}, ${column})`);
        return tx.query(sql`SELECT truncate_local_data_after_distributing_table(${table})`);
      },
      { isLong: true },
    );
  }
  return placements;
}
