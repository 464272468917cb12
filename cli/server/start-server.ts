import { setFlagsFromString } from "node:v8";
import { answerRequests } from "@/collector/service/control";
import { messageOf } from "@/lib/common/errors";
import type { Db } from "@/lib/server/db";
import { setDb } from "@/lib/server/db/current";
import { explainFailure, readEachTable } from "@/lib/server/db/embedded/damage";
import { type DatabaseLocation, openDatabase } from "@/lib/server/db/open";
import { publicUrl } from "@/lib/server/http/site";
import { jobs } from "@/lib/server/jobs/list";
import { startJobs, stopJobs } from "@/lib/server/jobs/runner";
import { createLink, ensureLocalOwner, ensureLocalToken, LOCAL_OWNER_ID } from "@/lib/server/team";
import { checkClock } from "@/lib/server/upkeep/retention/watch-clock";
import { checkEnvironment } from "./check-environment";
import { prepareHome, tryLockHome } from "./home";
import { listen } from "./http-server";
import { withIngestShortcut } from "./ingest-shortcut";
import { announceLocalServer, readLocalServer } from "./local-server";
import { loadNextApp } from "./next-app";
import { sendFetchThroughProxy } from "./proxy";

export interface ServerOptions extends DatabaseLocation {
  port: number;
  host?: string;
}

export interface RunningServer {
  url: string;
  /** The owner's API token. */
  token: string;
  db: Db;
  /** A link that signs the owner in, once. */
  signInUrl(): Promise<string>;
  stop(): Promise<void>;
}

async function lockHome(home: string) {
  const lock = await tryLockHome(answerRequests());
  if (lock) return lock;
  const { url } = readLocalServer();
  throw new Error(
    `Hookscope is already running on the data in ${home}${url ? `, at ${url}` : ""}.\n` +
      "Run `hookscope open` to use it, `hookscope stop` to end it, or set HOOKSCOPE_HOME to run another on separate data.",
  );
}

/** Starts the database, the jobs and the dashboard. A process can do so once, and `home` becomes its HOOKSCOPE_HOME. */
export async function startServer({
  home,
  databaseUrl,
  port,
  host = "127.0.0.1",
}: ServerOptions): Promise<RunningServer> {
  const undo: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (const step of undo.splice(0).reverse()) await step();
  }

  try {
    checkEnvironment();
    // On a machine with much memory, V8 would let the heap grow to four times what is in use before collecting.
    // At 75 percent it takes 37 MB less than this, and 10 µs more for each event.
    setFlagsFromString("--heap-growing-percent=150");
    // Prisma's query compiler runs seldom, and optimizing it would take 12 MB.
    setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
    process.env.HOOKSCOPE_HOME = home;
    prepareHome(home);
    await sendFetchThroughProxy();
    // Any number of processes may share a Postgres server.
    if (!databaseUrl) undo.push((await lockHome(home)).release);
    const http = await listen(host, port);
    undo.push(() => http.server.close().closeAllConnections());

    const db = await openDatabase({ home, databaseUrl });
    undo.push(db.close, stopJobs);
    setDb(db);
    const saved = readLocalServer();
    const token = await ensureLocalOwner(db, saved.token);
    const ingestToken = await ensureLocalToken(db, "ingest", saved.ingestToken);
    const withdraw = await announceLocalServer({ home, databaseUrl, url: http.url, token, ingestToken });
    undo.push(withdraw);

    // It serves on, since what can still be read may be in no backup.
    if (!databaseUrl)
      await readEachTable(db, 1).catch((error) => console.error(messageOf(explainFailure({ home }, error))));

    await checkClock(db);
    http.serve(withIngestShortcut(await loadNextApp({ server: http.server, hostname: host, port: http.port })));
    startJobs(db, jobs);
    undo.push(http.drain, withdraw);
    const signInUrl = async () =>
      (publicUrl()?.origin ?? http.url) + (await createLink(db, "sign-in", LOCAL_OWNER_ID)).path;
    return { url: http.url, token, db, signInUrl, stop };
  } catch (error) {
    await stop();
    throw explainFailure({ home, databaseUrl }, error);
  }
}
