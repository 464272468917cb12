import { groupBy } from "@/lib/common/lists";
import { ADVISOR, type StoredSpan } from "@/lib/model/span";
import type { MergedFacts } from "../merge";
import { mark } from "./mark-spans";

const askingMessageOf = (span: StoredSpan): string | undefined =>
  span.kind === "response" ? /^(.+):advisor:\d/.exec(span.id)?.[1] : undefined;

/** Puts each piece of advice on the advisor's request, in their order within a response. */
export function withAdvice(spans: StoredSpan[], merged: MergedFacts): StoredSpan[] {
  if (merged.facts.advice.length === 0) return spans;
  const requests = groupBy(spans, askingMessageOf);
  const advised = new Map<StoredSpan, StoredSpan>();
  const withoutRequest: StoredSpan[] = [];
  // A row can be written twice.
  for (const [key, [fact]] of groupBy(merged.facts.advice, (fact) => `${fact.messageId}-${fact.askedId}`)) {
    const said = { name: ADVISOR, summary: fact.text?.summary, text: fact.text?.body };
    const request = requests.get(fact.messageId)?.shift();
    if (request)
      advised.set(request, { ...request, ...said, recordIds: [...new Set([fact.recordId, ...request.recordIds])] });
    else withoutRequest.push(mark(merged, fact.at, [fact], { id: `advice-${key}`, kind: "response", ...said }));
  }
  return [...spans.map((span) => advised.get(span) ?? span), ...withoutRequest];
}
