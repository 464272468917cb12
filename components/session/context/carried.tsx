import { useApi } from "@/lib/client/use-api";
import { describeCarrying, itemSubject } from "@/lib/display/cost/context";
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

/** What one row of the timeline put into the context. */
export function Carried({ sessionId: id, spanId: span }: { sessionId: string; spanId: string }) {
  const input = { id, span, thread: "all", scope: "ever", limit: 5 } as const;
  const { data } = useApi("/api/v1/sessions/{id}/context", input, { keepPrevious: false, live: false });
  if (!data?.items.length) return null;
  return <p className="text-muted">{data.items.map(sentenceOf).join(" ")}</p>;
}
