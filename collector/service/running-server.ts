import { setTimeout as sleep } from "node:timers/promises";
import { readText } from "../files";
import { serverLogFile, urlFile } from "../paths";
import { isHomeInUse } from "./control";

/** An upgrade of a large database takes its time. */
const START_WITHIN_MS = 10 * 60_000;
const ANSWER_WITHIN_MS = 30_000;
const POLL_MS = 100;

/** The address at which this home's server answers. A killed one leaves its address behind, but not its lock. */
async function answeringUrl(): Promise<string | null> {
  const url = (await isHomeInUse()) && readText(urlFile());
  if (!url) return null;
  const health = await fetch(`${url}/api/health`, { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) })
    .then((response) => response.json() as Promise<{ ok?: boolean; error?: object }>)
    .catch(() => null);
  return (health?.ok || health?.error) && url === readText(urlFile()) ? url : null;
}

export const didNotStart = (cause: string) =>
  new Error(`Hookscope did not start. ${cause}\nIts log is ${serverLogFile()}.`);

/** Gives the server's address once it answers. `failure` says why there is no point in waiting on. */
export async function untilServerAnswers(failure: () => Promise<string | null>): Promise<string> {
  for (const deadline = performance.now() + START_WITHIN_MS; performance.now() < deadline; await sleep(POLL_MS)) {
    const url = await answeringUrl();
    if (url) return url;
    // Of two that start at once, one fails and the other serves.
    const cause = (await isHomeInUse()) ? null : await failure();
    if (cause) throw didNotStart(cause);
  }
  throw didNotStart("It runs, and does not answer.");
}

/** Waits for a server that is starting or stopping. Null if none runs. */
export async function runningServerUrl(): Promise<string | null> {
  return untilServerAnswers(async () => "It is not running.").catch(async (error) => {
    if (await isHomeInUse()) throw error;
    return null;
  });
}
