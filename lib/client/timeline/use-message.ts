import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { inPiecesOf } from "@/lib/common/lists";
import type { ConversationEntry } from "@/lib/model/api/timeline";
import type { Span } from "@/lib/model/span";
import { getJson } from "../http";
import type { Tree } from "./tree";

const PATH = "/api/v1/sessions/{id}/conversation";
const SPANS_PER_BATCH = 150;

/** A stretch of time whose messages are fetched together. `version` changes when one of them may have. */
export interface Batch {
  from: string;
  to: string;
  version: string;
}

export function useBatches(tree: Tree): Map<string, Batch> {
  return useMemo(() => {
    const spans = tree.nodes.map(({ span }) => span).sort((a, b) => a.startMs - b.startMs);
    const batches = new Map<string, Batch>();
    for (const own of inPiecesOf(SPANS_PER_BATCH, spans)) {
      const said = own.filter((span) => span.kind !== "tool");
      const batch = {
        from: new Date(said[0]?.startMs ?? 0).toISOString(),
        to: new Date((said.at(-1)?.startMs ?? 0) + 1).toISOString(),
        version: said
          .map((span) => `${span.summary?.length}:${span.kind === "response" && span.tokens?.output}`)
          .join(),
      };
      for (const span of own) batches.set(span.id, batch);
    }
    return batches;
  }, [tree]);
}

async function fetchBatch(id: string, { from, to }: Batch, cursor?: string): Promise<ConversationEntry[]> {
  const { items, nextCursor } = await getJson(PATH, { id, from, to, cursor, limit: 1000 });
  return nextCursor ? [...items, ...(await fetchBatch(id, { from, to, version: "" }, nextCursor))] : items;
}

/** The full words of a prompt or reply. Neighbours on screen share one request. */
export function useMessage(sessionId: string, span: Span, batch: Batch) {
  return useQuery({
    queryKey: [PATH, { id: sessionId }, batch],
    queryFn: () => fetchBatch(sessionId, batch),
    select: (entries) => entries.find((entry) => entry.span.id === span.id) ?? null,
    placeholderData: (previous) => previous,
    staleTime: 60_000,
    meta: { live: false },
  });
}
