import { connect } from "../db/connect";
import { setDb } from "../db/current";
import { distributeTables } from "../db/distribute";
import { migrate } from "../db/migrate";
import { SILENCE_LIMITS } from "../db/silence";
import type { OpenDb } from "../db/types";
import { cleanUpLater } from "./cleanups";
import { createMemoryDatabase } from "./memory-database";
import { CITUS_WORKERS, createServerDatabase } from "./server-database";

const open: OpenDb[] = [];

/** Like `testDb`, but without any table. */
export async function emptyTestDb(): Promise<OpenDb> {
  const serverUrl = process.env.HOOKSCOPE_TEST_DATABASE_URL;
  const { config, drop } = await (serverUrl ? createServerDatabase(serverUrl) : createMemoryDatabase());
  const connection = connect(config, serverUrl ? SILENCE_LIMITS : undefined);
  const db: OpenDb = {
    ...connection,
    async close() {
      if (!open.includes(db)) return;
      open.splice(open.indexOf(db), 1);
      setDb(open.at(-1));
      await connection.close();
      await drop();
    },
  };
  open.push(db);
  setDb(db);
  cleanUpLater(db.close);
  return db;
}

/**
 * A fresh, migrated database, which `getDb()` also gives. It is dropped when the test ends or, if it was made
 * outside a test, when the file does. It is PGlite unless HOOKSCOPE_TEST_DATABASE_URL names a Postgres server.
 */
export async function testDb(): Promise<OpenDb> {
  const db = await emptyTestDb();
  await migrate(db);
  if (CITUS_WORKERS.length > 0) await distributeTables(db);
  return db;
}
