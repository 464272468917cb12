import { type Db, sql } from "@/lib/server/db";
import { migrate, readMigrations } from "@/lib/server/db/migrate";
import { identifier, listTables } from "@/lib/server/db/tables";

const HISTORY = "_prisma_migrations";

/** Every row as JSON. It stands in for the database's files, which take 40 MB when empty. */
export async function dumpTables(db: Db) {
  const tables = {};
  for (const name of [HISTORY, ...(await listTables(db)).map((table) => table.name)]) {
    const rows = await db.query(sql`SELECT to_json(t) AS row FROM ${identifier(name)} t`);
    tables[name] = rows.map(({ row }) => row);
  }
  return tables;
}

/** Leaves an empty database as the version that was dumped left its own, with the checksums of its migrations. */
export async function loadTables(db: Db, tables): Promise<void> {
  const applied = tables[HISTORY].map((row) => row.migration_name);
  await migrate(
    db,
    readMigrations().filter(({ name }) => applied.includes(name)),
  );
  for (const [name, rows] of Object.entries(tables)) {
    const table = identifier(name);
    await db.query(sql`TRUNCATE ${table}`);
    await db.query(sql`
      INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, ${JSON.stringify(rows)}::json)`);
  }
}
