import { codeOf } from "@/lib/common/errors";
import { isListening } from "@/lib/common/local-socket";
import { embeddedLayout } from "@/lib/server/db/embedded/layout";
import { QUERY_CANCELED } from "@/lib/server/db/user-query";
import { configuredLocation, isNewEmbedded, withDatabase } from "../server/location";
import { type Query, type Result, readEmbedded, readServer } from "./read-only";

/** The embedded database runs one statement at a time, so this is how long a query may hold up ingest and pages. */
const BESIDE_SERVER_MS = 2000;

const readHome = (home: string, query: Query) => readEmbedded(embeddedLayout(home).socket, query);

async function withoutServer(home: string, query: Query): Promise<Result> {
  const { projectPending } = await import("@/lib/server/projection");
  return withDatabase(async (db) => {
    // A server that stopped may have left records that it had accepted but not yet derived.
    await projectPending(db);
    return readHome(home, query);
  });
}

async function onCopy(home: string, query: Query): Promise<Result> {
  console.error("The query is slow, so it starts again on a copy of the database, where it holds up nobody.");
  const { withEmbeddedCopy } = await import("@/lib/server/upkeep/backup/embedded-copy");
  const readCopy = (_db: unknown, copyHome: string) => {
    if (copyHome !== home) return readHome(copyHome, query);
    throw new Error("The disk has no room for a copy. Stop the server to run the query on the database itself.");
  };
  const { connectDatabase } = await import("@/lib/server/db/open");
  const db = await connectDatabase({ home });
  return withEmbeddedCopy(db, home, readCopy, "query").finally(() => db.close());
}

async function besideServer(home: string, query: Query): Promise<Result> {
  if (query.timeoutMs <= BESIDE_SERVER_MS) return readHome(home, query);
  return readHome(home, { ...query, timeoutMs: BESIDE_SERVER_MS }).catch((error) => {
    if (codeOf(error) !== QUERY_CANCELED) throw error;
    return onCopy(home, query);
  });
}

/** Runs the query on the database that the environment names. */
export async function runQuery(query: Query): Promise<Result> {
  const location = configuredLocation();
  const { home, databaseUrl } = location;
  if (databaseUrl) return readServer(databaseUrl, query);
  if (await isListening(embeddedLayout(home).socket)) return besideServer(home, query);
  if (!isNewEmbedded(location)) return withoutServer(home, query);
  throw new Error(`There is no data in ${home}. Set HOOKSCOPE_HOME or HOOKSCOPE_DATABASE_URL as the server has it.`);
}
