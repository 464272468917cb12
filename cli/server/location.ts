import { existsSync, rmSync, writeFileSync } from "node:fs";
import { hookscopeHome, postgresMarkIn } from "@/collector/paths";
import { embeddedLayout } from "@/lib/server/db/embedded/layout";
import type { DatabaseLocation } from "@/lib/server/db/open";
import type { OpenDb } from "@/lib/server/db/types";

/** pg takes an address without a host, for a socket, which URL does not. */
const withHost = (databaseUrl: string) => databaseUrl.replace("@/", "@localhost/");

export function rememberLocation({ home, databaseUrl }: DatabaseLocation): void {
  if (databaseUrl) writeFileSync(postgresMarkIn(home), "");
  else rmSync(postgresMarkIn(home), { force: true });
}

/** Where the environment says the data is. A shell that lacks the server's variable must not reach other data. */
export function configuredLocation(): DatabaseLocation {
  const home = hookscopeHome();
  const databaseUrl = process.env.HOOKSCOPE_DATABASE_URL;
  if (databaseUrl === undefined && existsSync(postgresMarkIn(home))) {
    throw new Error(
      `The server of ${home} keeps its data on a Postgres server, but HOOKSCOPE_DATABASE_URL is not set here.\n` +
        "Set it as the server has it. To use the embedded database instead, set it to nothing: HOOKSCOPE_DATABASE_URL=",
    );
  }
  if (databaseUrl?.startsWith("postgres") && !URL.canParse(withHost(databaseUrl))) {
    throw new Error(
      "HOOKSCOPE_DATABASE_URL is not a valid URL. If the password holds / # or ?, percent-encode it or move it to PGPASSWORD.",
    );
  }
  return { home, databaseUrl: databaseUrl || undefined };
}

export const isNewEmbedded = ({ home, databaseUrl }: DatabaseLocation): boolean =>
  !databaseUrl && !existsSync(embeddedLayout(home).data);

/** For people, so without the user and password. */
export function describeLocation({ home, databaseUrl }: DatabaseLocation): string {
  if (!databaseUrl) return `the embedded database in ${embeddedLayout(home).folder}`;
  const { host, pathname } = new URL(withHost(databaseUrl));
  return `the Postgres database ${host}${pathname}`;
}

/** Null for the embedded database, which is the same wherever the home is moved. */
export const postgresOf = (location: DatabaseLocation) => (location.databaseUrl ? describeLocation(location) : null);

/** For commands that use the database directly, whether or not the server is running. */
export async function withDatabase<T>(work: (db: OpenDb) => Promise<T>): Promise<T> {
  // Loaded late, since `hookscope sql` mostly needs neither Prisma nor the migrations.
  const { openDatabase } = await import("@/lib/server/db/open");
  const db = await openDatabase(configuredLocation());
  return work(db).finally(() => db.close());
}
