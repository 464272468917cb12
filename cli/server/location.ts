import { existsSync, rmSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { readText } from "@/collector/files";
import { hookscopeHome, postgresUrlFileIn } from "@/collector/paths";
import { embeddedLayout } from "@/lib/server/db/embedded/layout";
import type { DatabaseLocation } from "@/lib/server/db/open";
import type { OpenDb } from "@/lib/server/db/types";

/** pg takes an address without a host, for a socket, which URL does not. */
const withHost = (databaseUrl: string) => databaseUrl.replace("@/", "@localhost/");

/** The value of HOOKSCOPE_DATABASE_URL that names the embedded database. */
const EMBEDDED = "embedded";

export function rememberLocation({ home, databaseUrl }: DatabaseLocation): void {
  const file = postgresUrlFileIn(home);
  if (databaseUrl) writeFileAtomic.sync(file, databaseUrl, { mode: 0o600 });
  else rmSync(file, { force: true });
}

const rememberedUrl = (home: string) => readText(postgresUrlFileIn(home));

function databaseUrlOf(home: string, named: string | undefined): string | undefined {
  if (named) return named === EMBEDDED ? undefined : named;
  const remembered = rememberedUrl(home);
  // An empty variable once meant the embedded database, so a script that sets it must not reach the other.
  if (remembered === undefined || (remembered && named === undefined)) return remembered;
  throw new Error(
    `The data of ${home} is on a Postgres server. ` +
      `${remembered ? "Unset HOOKSCOPE_DATABASE_URL" : "Set HOOKSCOPE_DATABASE_URL to its URL"} to use it, ` +
      `or set the variable to "${EMBEDDED}" for the embedded database.`,
  );
}

/** The database that the variable names, or else the one that the home was last served from. */
export function configuredLocation(env: Record<string, string | undefined> = process.env): DatabaseLocation {
  const home = hookscopeHome();
  const databaseUrl = databaseUrlOf(home, env.HOOKSCOPE_DATABASE_URL);
  if (databaseUrl?.startsWith("postgres") && !URL.canParse(withHost(databaseUrl))) {
    throw new Error(
      "HOOKSCOPE_DATABASE_URL is not a valid URL. If the password holds / # or ?, percent-encode it or move it to PGPASSWORD.",
    );
  }
  return { home, databaseUrl };
}

export const isNewEmbedded = ({ home, databaseUrl }: DatabaseLocation): boolean =>
  !databaseUrl && !existsSync(embeddedLayout(home).data);

/** For people, so without the user and password. */
export function describeLocation({ home, databaseUrl }: DatabaseLocation): string {
  if (!databaseUrl) return `the embedded database in ${embeddedLayout(home).folder}`;
  const { host, pathname } = new URL(withHost(databaseUrl));
  return `the Postgres database ${host}${pathname}`;
}

/** The database that the home was last served from, in words, if `location` is known to be another. */
export function otherDatabaseThan(location: DatabaseLocation): string | null {
  const last = { home: location.home, databaseUrl: rememberedUrl(location.home) };
  if (last.databaseUrl === "" || isNewEmbedded(last)) return null;
  return describeLocation(last) === describeLocation(location) ? null : describeLocation(last);
}

/** For commands that use the database directly, whether or not the server is running. */
export async function withDatabase<T>(work: (db: OpenDb) => Promise<T>): Promise<T> {
  // Loaded late, since `hookscope sql` mostly needs neither Prisma nor the migrations.
  const { openDatabase } = await import("@/lib/server/db/open");
  const db = await openDatabase(configuredLocation());
  return work(db).finally(() => db.close());
}
