import { groupBy } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import { HTTP_HOOK_ID } from "@/lib/model/record";
import { causeOf, HOOK_LAG_MS } from "./correlate";

const cameByHttp = (fact: Fact): boolean => fact.source === "hook" && fact.recordId.startsWith(HTTP_HOOK_ID);

const contentKeyOf = ({ recordId: _id, at: _at, place: _place, text: _text, ...content }: Fact): string =>
  JSON.stringify(content);

/** With both an `http` hook and the collector installed, each event arrives twice, under two ids. */
export function withoutHttpDuplicates(facts: readonly Fact[]): readonly Fact[] {
  if (!facts.some(cameByHttp)) return facts;
  const collected = groupBy(facts, (fact) =>
    fact.source === "hook" && !cameByHttp(fact) ? contentKeyOf(fact) : undefined,
  );
  return facts.filter((fact) => {
    const original = cameByHttp(fact) && causeOf(collected.get(contentKeyOf(fact)) ?? [], fact.at);
    return !original || fact.at - original.at > HOOK_LAG_MS;
  });
}
