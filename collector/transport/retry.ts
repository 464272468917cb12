import { setTimeout as sleep } from "node:timers/promises";
import { NoAnswerInTime, SendError } from "./http";

/** For commands that a person waits on: tries again while `patienceMs` lasts, unless the token is at fault. */
export async function withRetries<T>(patienceMs: number, work: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + patienceMs;
  for (let delayMs = 100; ; delayMs = Math.min(delayMs * 2, 2000)) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof SendError) || error.isTokenRefused) throw error;
      const waitMs = Math.max(delayMs, error.retryAfterMs);
      if (performance.now() + waitMs > deadline) throw error;
      await sleep(waitMs);
    }
  }
}

/** What a person can do about a failed request. */
export function adviceFor(error: SendError, isLocal: boolean): string {
  const isServerFault = error.code !== undefined && (error.status ?? 0) >= 500;
  if (isServerFault || (isLocal && error instanceof NoAnswerInTime)) return "Check the server's log and its database.";
  if (isLocal) return "Run `hookscope start --background`.";
  if (error.isTokenRefused) return "Get a new ingest token, then run `hookscope install --url URL --token -`.";
  return "Check the server, the network and HTTPS_PROXY.";
}
