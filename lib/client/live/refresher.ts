import type { Query, QueryClient } from "@tanstack/react-query";
import type { Change } from "@/lib/model/live";
import { outdateFirstAnswers } from "../first-answers";

const MIN_REST_MS = 250;
const MAX_REST_MS = 5000;

/** A query under /api/v1/sessions/{id} changes only with that session. Any other may change with any. */
function isAffected({ meta, queryKey }: Query, sessionIds: Set<string> | null): boolean {
  if (meta?.live === false) return false;
  const [path, input] = queryKey as [string, { id: string }];
  return sessionIds === null || !path.startsWith("/api/v1/sessions/{id}") || sessionIds.has(input.id);
}

/**
 * Fetches a page's data again as changes are reported. The first change is acted on at once. Those that follow are
 * gathered while the fetch runs and for a rest after it, so that a busy team or an import does not swamp the server.
 */
export function createRefresher(client: QueryClient): (change: Change) => Promise<void> {
  let waiting: Change[] = [];
  let running = false;

  async function refresh(changes: Change[]): Promise<void> {
    const everything = changes.some((change) => change.sessionIds === null);
    const sessionIds = everything ? null : new Set(changes.flatMap((change) => change.sessionIds ?? []));
    const predicate = (query: Query) => isAffected(query, sessionIds);
    outdateFirstAnswers();
    // A fetch that is under way may have read the old rows. Cancelling it would starve a slow page, so wait for it.
    await client.refetchQueries({ predicate, fetchStatus: "fetching" }, { cancelRefetch: false });
    await client.invalidateQueries({ predicate }, { cancelRefetch: false });
  }

  return async (change) => {
    waiting.push(change);
    if (running) return;
    running = true;
    while (waiting.length > 0) {
      const changes = waiting;
      const startMs = performance.now();
      waiting = [];
      await refresh(changes);
      const restMs = Math.min(MAX_REST_MS, Math.max(MIN_REST_MS, 2 * (performance.now() - startMs)));
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    running = false;
  };
}
