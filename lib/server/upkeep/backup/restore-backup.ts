import type { Readable } from "node:stream";
import { type Db, join, type Queryable, raw, sql } from "@/lib/server/db";
import {
  appliedMigrations,
  applyMigrations,
  type Migration,
  readMigrations,
  refuseUnknown,
} from "@/lib/server/db/migrate";
import { detachViews } from "@/lib/server/db/own-views";
import { identifier, listTables, ownersTableIn, type Table } from "@/lib/server/db/tables";
import { countSessions } from "@/lib/server/store/count-sessions";
import { audit } from "@/lib/server/team/audit";
import { installViews } from "@/lib/server/views/install";
import type { BackupSummary } from "./format";
import { type Batch, readBackup } from "./read-backup";
import { listServerTokens, type ServerToken } from "./server-tokens";
import { noteWithdrawnAccess, type WithdrawAgain } from "./withdrawn-access";

const namesOf = (tables: Table[]) => join(tables.map((table) => identifier(table.name)));

/** Leaves the tables of the backup's version, empty. Later migrations then upgrade the restored rows. */
async function resetSchema(tx: Queryable, present: Table[], wanted: Migration[]): Promise<void> {
  const applied = present.length > 0 ? [...(await appliedMigrations(tx)).keys()] : [];
  // Tables are kept where they can be, as they may have been spread over a cluster or granted to other users.
  if (applied.some((name) => !wanted.some((migration) => migration.name === name))) {
    await detachViews(tx);
    await tx.query(sql`DROP TABLE ${namesOf(present)}; TRUNCATE _prisma_migrations`);
  }
  await applyMigrations(tx, wanted);
  await tx.query(sql`TRUNCATE ${namesOf(await listTables(tx))}`);
}

/** A server that has only been started holds its owner and nothing else worth keeping. */
async function refuseIfInUse(tx: Queryable, present: Table[]): Promise<void> {
  const [used] = await tx.query(
    sql`SELECT WHERE EXISTS (SELECT 1 FROM ${ownersTableIn(present)}) OR (SELECT count(*) FROM people) > 1`,
  );
  if (used) throw new Error("The database already holds sessions or people. Pass --replace to discard them.");
}

async function insert(tx: Queryable, tables: Table[], batch: Batch): Promise<void> {
  const columns = tables.find((table) => table.name === batch.table)?.columns;
  const values = batch.columns.map((name, index) => {
    const type = columns?.find((column) => column.name === name)?.type;
    if (!type) throw new Error(`The backup has a column that is unknown here: ${batch.table}.${name}.`);
    return raw(`(row ->> ${index})::${type}`);
  });
  await tx.query(sql`
    INSERT INTO ${identifier(batch.table)} (${join(batch.columns.map(identifier))})
    SELECT ${join(values)} FROM jsonb_array_elements(${batch.rows}::jsonb) AS rows (row)`);
}

export interface RestoreSummary extends BackupSummary {
  serverTokens: ServerToken[];
}

interface Options {
  replace?: boolean;
  migrations?: Migration[];
  /** Noted in another database, whose place this empty one takes. */
  withdrawn?: WithdrawAgain;
}

/** All or nothing. `db` need not be migrated. */
export async function restoreBackup(
  db: Db,
  input: Readable,
  { replace = false, migrations = readMigrations(), withdrawn }: Options = {},
): Promise<RestoreSummary> {
  const { header, batches } = await readBackup(input);
  const ofBackup = migrations.filter(({ name }) => header.migrations.includes(name));
  if (ofBackup.length < header.migrations.length)
    throw new Error("This backup was made by a newer Hookscope. Upgrade to restore it. Nothing was changed.");
  const restored = await db.transaction(
    async (tx) => {
      const present = await listTables(tx);
      const hasData = present.length > 0;
      if (hasData && !replace) await refuseIfInUse(tx, present);
      if (hasData) refuseUnknown(await appliedMigrations(tx), migrations);
      const withdrawAgain = hasData ? await noteWithdrawnAccess(tx) : withdrawn;
      await resetSchema(tx, present, ofBackup);
      const tables = await listTables(tx);
      for await (const batch of batches) await insert(tx, tables, batch);
      await applyMigrations(tx, migrations);
      await withdrawAgain?.(tx);
      const summary = { createdAt: header.createdAt, sessions: await countSessions(tx) };
      await audit(tx, null, "data.restored", null, summary);
      return summary;
    },
    { isLong: true },
  );
  // After the commit: Citus refuses this in a transaction that has read the people or the tokens.
  await db.query(sql`ANALYZE ${namesOf(await listTables(db))}`);
  await installViews(db);
  return { ...restored, serverTokens: await listServerTokens(db) };
}
