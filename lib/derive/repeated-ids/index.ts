import type { Fact } from "@/lib/model/fact";
import { promptTokens } from "@/lib/model/usage";
import { withUniqueCallIds } from "./calls";
import { withUniqueMessageIds } from "./messages";

/** A request id that two messages share, or two logs with different counts, identifies nothing and is taken off. */
function withoutRepeatedRequestIds(facts: readonly Fact[]): readonly Fact[] {
  const seen = new Map<string, string>();
  const repeated = new Set<string | undefined>();
  for (const fact of facts) {
    if (fact.kind !== "response" || fact.requestId === undefined) continue;
    const key = `${fact.source} ${fact.requestId}`;
    const request = fact.messageId ?? `${promptTokens(fact.tokens)} ${fact.tokens.output}`;
    if ((seen.get(key) ?? request) !== request) repeated.add(fact.requestId);
    seen.set(key, request);
  }
  if (repeated.size === 0) return facts;
  return facts.map((fact) =>
    fact.kind === "response" && repeated.has(fact.requestId) ? { ...fact, requestId: undefined } : fact,
  );
}

/**
 * Time-ordered facts in which an id stands for one thing, although a gateway may have repeated it. All facts with one id
 * lie in one segment, so the numbers that tell its uses apart hold for the whole session.
 */
export const withUniqueIds = (facts: readonly Fact[]): readonly Fact[] =>
  withUniqueCallIds(withoutRepeatedRequestIds(withUniqueMessageIds(facts)));
