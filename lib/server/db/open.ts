import { codeOf, messageOf } from "@/lib/common/errors";
import { installViews } from "../views/install";
import { checkPostgres } from "./check-postgres";
import { connect } from "./connect";
import { explainFailure } from "./embedded/damage";
import { connectEmbedded } from "./embedded/supervisor";
import { migrate, readMigrations } from "./migrate";
import { SILENCE_LIMITS } from "./silence";
import { sql } from "./sql";
import type { OpenDb } from "./types";

export interface DatabaseLocation {
  /** Holds the embedded database, which is used when there is no `databaseUrl`. */
  home: string;
  databaseUrl?: string | undefined;
}

const CONNECT_TIMEOUT_MS = 15_000;

async function connectServer(connectionString: string): Promise<OpenDb> {
  if (!/^postgres(ql)?:\/\//.test(connectionString)) {
    throw new Error("HOOKSCOPE_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE.");
  }
  const db = connect(
    { connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true },
    SILENCE_LIMITS,
  );
  try {
    await db.query(sql`SELECT 1`);
    return db;
  } catch (error) {
    await db.close();
    throw new Error(
      `Cannot use the Postgres server in HOOKSCOPE_DATABASE_URL: ${messageOf(error) || codeOf(error)}.\n` +
        "Check that it is running and that the address, password and database name are right, " +
        "or set the variable to nothing to use the embedded database.",
    );
  }
}

/** Connects without migrating. A command that runs beside the server shares the server's embedded database. */
export function connectDatabase({ home, databaseUrl }: DatabaseLocation): Promise<OpenDb> {
  return databaseUrl ? connectServer(databaseUrl) : connectEmbedded(home);
}

/** Connects and brings the schema up to date. The caller closes it. */
export async function openDatabase(location: DatabaseLocation): Promise<OpenDb> {
  const db = await connectDatabase(location);
  try {
    if (location.databaseUrl) await checkPostgres(db);
    // The embedded database takes a checkpoint only every few minutes, and its log would outgrow its data.
    await migrate(db, readMigrations(), () => (location.databaseUrl ? undefined : db.query(sql`CHECKPOINT`)));
    await installViews(db);
    return db;
  } catch (error) {
    await db.close();
    throw explainFailure(location, error);
  }
}
