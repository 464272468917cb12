import type { Query, QueryClient } from "@tanstack/react-query";
import { isRetryable } from "./http";

const LOOK_EVERY_MS = 2000;
/** For a request that fails although the database answers. */
const LONGEST_REST_MS = 30_000;

const rest = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Health has a count whenever the database answers, even if it is read-only or behind. */
async function isDatabaseAnswering(): Promise<boolean> {
  try {
    return "pending" in (await (await fetch("/api/health")).json());
  } catch {
    return false;
  }
}

const hasFailed = (query: Query) =>
  query.isActive() && query.state.status === "error" && isRetryable(query.state.error);

/**
 * Gives a function to call when a query fails. Failed queries are fetched again once the server and its database
 * answer, and not before, since each try would swap a panel's message for its skeleton.
 */
export function refetchWhenServerAnswers(client: QueryClient): () => Promise<void> {
  let isRunning = false;
  return async () => {
    if (isRunning) return;
    isRunning = true;
    let restMs = LOOK_EVERY_MS;
    do {
      await rest(restMs);
      if (await isDatabaseAnswering()) {
        await client.refetchQueries({ predicate: hasFailed }, { cancelRefetch: false });
        restMs = Math.min(2 * restMs, LONGEST_REST_MS);
      } else restMs = LOOK_EVERY_MS;
    } while (client.getQueryCache().findAll({ predicate: hasFailed }).length > 0);
    isRunning = false;
  };
}
