import { groupBy } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import { HTTP_HOOK_ID } from "@/lib/model/record";
import { causeOf, HOOK_LAG_MS } from "./correlate";

const cameByHttp = (fact: Fact): boolean => fact.source === "hook" && fact.recordId.startsWith(HTTP_HOOK_ID);

const sayingOf = ({ recordId: _id, at: _at, place: _place, text: _text, ...saying }: Fact): string =>
  JSON.stringify(saying);

/** With both an `http` hook and the collector installed, each event arrives twice, under two ids. */
export function withoutEchoes(facts: readonly Fact[]): readonly Fact[] {
  if (!facts.some(cameByHttp)) return facts;
  const collected = groupBy(facts, (fact) =>
    fact.source === "hook" && !cameByHttp(fact) ? sayingOf(fact) : undefined,
  );
  return facts.filter((fact) => {
    const twin = cameByHttp(fact) && causeOf(collected.get(sayingOf(fact)) ?? [], fact.at);
    return !twin || fact.at - twin.at > HOOK_LAG_MS;
  });
}
