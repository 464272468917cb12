import { useApi } from "@/lib/client/use-api";
import { describeCarrying, itemSubject, itemTitle, sizeLabel } from "@/lib/display/cost/context";
import type { ContextItem } from "@/lib/model/api/context";
import type { ContextKind } from "@/lib/model/context";

const OWN_PARTS: Partial<Record<ContextKind, string>> = {
  tool_result: "This result",
  reread: "This result, which the context already held,",
  prompt: "This prompt",
  reply: "This reply",
  thinking: "Its thinking",
};

const sentenceOf = (item: ContextItem): string =>
  `${OWN_PARTS[item.kind] ?? itemSubject(item) ?? item.name} was ${describeCarrying(item)}.`;

const MOST_NAMED = 3;

const entryOf = (item: ContextItem): string => `${itemTitle(item)} (${sizeLabel(item)})`;

/** What one row of the timeline put into the context and, for a response, what its request was the first to send. */
export function Carried({ sessionId: id, spanId: span }: { sessionId: string; spanId: string }) {
  const input = { id, span, thread: "all", scope: "ever", limit: 50 } as const;
  const { data } = useApi("/api/v1/sessions/{id}/context", input, { keepPrevious: false, live: false });
  if (!data?.items.length) return null;
  const own = data.items.filter(({ spanId }) => spanId === span);
  const entered = data.items.filter(({ spanId }) => spanId !== span).slice(0, MOST_NAMED);
  const sentences = [
    ...(entered.length > 0 ? [`The largest new parts of this request: ${entered.map(entryOf).join(", ")}.`] : []),
    ...own.slice(0, MOST_NAMED).map(sentenceOf),
  ];
  return <p className="wrap-anywhere text-muted">{sentences.join(" ")}</p>;
}
