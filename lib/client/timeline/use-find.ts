import { useMemo } from "react";
import { fold } from "@/lib/common/text-match";
import { spanHolds } from "@/lib/model/find";
import { useApi } from "../use-api";
import { useDebounced } from "../use-debounced";
import { stepThrough } from "./rows";
import type { Timeline } from "./use-timeline";

const TYPING_PAUSE_MS = 200;

/** Rows match at once by what they show, and a moment later by the rest of their prompt, command or error. */
export function useFind({ sessionId, tree, params, cursor, goTo }: Timeline) {
  const text = params.find.trim();
  const settled = useDebounced(text, TYPING_PAUSE_MS);
  const { data } = useApi(
    "/api/v1/sessions/{id}/timeline",
    { id: sessionId, q: text, limit: 1000 },
    { enabled: text !== "" && text === settled, keepPrevious: false },
  );

  const found = useMemo(() => {
    const needle = fold(text);
    const deeper = new Set(data?.items.map(({ id }) => id));
    const matches = needle ? tree.nodes.filter(({ span }) => deeper.has(span.id) || spanHolds(span, needle)) : [];
    return { needle, matches, matched: new Set(matches) };
  }, [tree, text, data]);

  return { ...found, step: (direction: 1 | -1) => goTo(stepThrough(found.matches, cursor, direction)) };
}

export type Find = ReturnType<typeof useFind>;
