import { useQuery } from "@tanstack/react-query";
import type { TimelineChanges } from "@/lib/model/api/timeline";
import type { Span } from "@/lib/model/span";
import { getJson } from "../http";
import { startingWith } from "../use-api";

const PATH = "/api/v1/sessions/{id}/timeline/changes";

export interface LoadedSpans extends Omit<TimelineChanges, "keep" | "items"> {
  spans: Span[];
}

function apply({ keep, items, ...rest }: TimelineChanges, before: Span[] = []): LoadedSpans {
  return {
    ...rest,
    spans: keep === before.length && items.length === 0 ? before : before.slice(0, keep).concat(items),
  };
}

async function catchUp(id: string, held: LoadedSpans | undefined): Promise<LoadedSpans> {
  const next = apply(await getJson(PATH, { id, since: held?.since }), held?.spans);
  return next.more ? catchUp(id, next) : next;
}

/**
 * All of a session's spans, or while `more` is true, the `first` ones that came with the page. After the first load,
 * only those of the turns that changed are fetched.
 */
export function useSpans(sessionId: string, first?: TimelineChanges) {
  return useQuery<LoadedSpans>({
    queryKey: [PATH, { id: sessionId }],
    queryFn: ({ client, queryKey }) => catchUp(sessionId, client.getQueryData(queryKey)),
    ...startingWith(first && apply(first)),
    // Comparing thousands of spans would find nothing that `keep` has not already said.
    structuralSharing: false,
  });
}
