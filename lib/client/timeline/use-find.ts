import { useEffect, useMemo, useState } from "react";
import { fold } from "@/lib/common/text-match";
import { spanHolds } from "@/lib/model/find";
import { MAX_PAGE_ITEMS } from "@/lib/model/limits";
import { useCursorList } from "../use-api";
import { useDebounced } from "../use-debounced";
import { stepThrough } from "./rows";
import type { Timeline } from "./use-timeline";

const TYPING_PAUSE_MS = 200;

/** Every page of the spans that the server matches. */
function useAllFound(
  id: string,
  q: string,
  period: { from?: string; to?: string },
  options: { enabled: boolean; live: boolean },
) {
  const { data, error, isPending, hasNextPage, isFetching, fetchNextPage } = useCursorList(
    "/api/v1/sessions/{id}/timeline",
    { id, q, ...period, limit: MAX_PAGE_ITEMS },
    { ...options, keepPrevious: false },
  );
  useEffect(() => {
    if (hasNextPage && !isFetching && !error) fetchNextPage();
  }, [hasNextPage, isFetching, error, fetchNextPage]);
  return { spans: data, error, isComplete: !isPending && !hasNextPage };
}

/** Rows match at once by what they show, and a moment later by all of their text, input and output. */
export function useFind({ sessionId, spans, tree, params, cursor, goTo, loadingSession }: Timeline) {
  const text = params.find.trim();
  const enabled = useDebounced(text, TYPING_PAUSE_MS) === text && text !== "" && !loadingSession;
  // Reading all output again at each event of a live session would be slow, so only what can still change is.
  const [changingFrom, setChangingFrom] = useState<string>();
  if (!loadingSession && !changingFrom) {
    const changing = spans.find(({ status }) => status === "open") ?? spans.findLast(({ kind }) => kind === "prompt");
    setChangingFrom(new Date(changing?.startMs ?? 0).toISOString());
  }
  const earlier = useAllFound(sessionId, text, { to: changingFrom }, { enabled, live: false });
  const latest = useAllFound(sessionId, text, { from: changingFrom }, { enabled, live: true });

  const found = useMemo(() => {
    const needle = fold(text);
    const deeper = new Set([...(earlier.spans ?? []), ...(latest.spans ?? [])].map(({ id }) => id));
    const matches = needle ? tree.nodes.filter(({ span }) => deeper.has(span.id) || spanHolds(span, needle)) : [];
    return { needle, matches, matched: new Set(matches) };
  }, [tree, text, earlier.spans, latest.spans]);

  const isComplete = earlier.isComplete && latest.isComplete;
  function step(direction: 1 | -1): void {
    const node = stepThrough(found.matches, cursor, direction);
    // A match that the row does not show is in its panel.
    goTo(node, params.span !== null || (node !== undefined && !spanHolds(node.span, found.needle)));
  }
  // Enter right after a paste comes before the server's answer.
  const [early, setEarly] = useState<{ text: string; direction: 1 | -1 } | null>(null);
  useEffect(() => {
    if (!early || (early.text === text && found.matches.length === 0 && !isComplete)) return;
    setEarly(null);
    if (early.text === text) step(early.direction);
  });

  return {
    ...found,
    isComplete,
    hasFailed: Boolean(earlier.error ?? latest.error),
    step: (direction: 1 | -1) => (found.matches.length > 0 ? step(direction) : setEarly({ text, direction })),
  };
}

export type Find = ReturnType<typeof useFind>;
