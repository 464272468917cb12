import { installViews } from "../views/install";
import { checkPostgres } from "./check-postgres";
import { connect } from "./connect";
import { explainFailure } from "./embedded/damage";
import { connectEmbedded } from "./embedded/supervisor";
import { migrate, readMigrations } from "./migrate";
import { serverConfig } from "./server-config";
import { SILENCE_LIMITS } from "./silence";
import { sql } from "./sql";
import type { OpenDb } from "./types";

export interface DatabaseLocation {
  /** Holds the embedded database, which is used when there is no `databaseUrl`. */
  home: string;
  databaseUrl?: string | undefined;
}

async function connectServer(databaseUrl: string): Promise<OpenDb> {
  const { config, schema } = await serverConfig(databaseUrl);
  return connect(config, SILENCE_LIMITS, schema);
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
