import { compareText } from "@/lib/common/lists";
import type { Fact, FactKind, FactOf } from "@/lib/model/fact";

/** Orders the facts of one millisecond as they happen in a session. */
const RANK: Record<FactKind, number> = {
  start: 0,
  settings: 1,
  switch: 2,
  prompt: 3,
  response: 4,
  call: 5,
  permission: 6,
  agent: 7,
  result: 8,
  compaction: 9,
  event: 10,
  interrupt: 11,
  stop: 12,
  "hook-run": 13,
  "hook-batch": 14,
  refusal: 15,
  title: 16,
  seen: 17,
  deferral: 18,
  advice: 19,
  row: 20,
  task: 21,
  skill: 22,
  totals: 23,
  end: 24,
};

/** The one order in which derive reads facts, whatever order they arrived in. */
export function inOrder(facts: readonly Fact[]): Fact[] {
  return facts.toSorted((a, b) => a.at - b.at || RANK[a.kind] - RANK[b.kind] || compareText(a.recordId, b.recordId));
}

export type FactsByKind = { [Kind in FactKind]: FactOf<Kind>[] };

export function byKind(facts: readonly Fact[]): FactsByKind {
  const kinds: Record<string, Fact[]> = Object.fromEntries(Object.keys(RANK).map((kind) => [kind, []]));
  for (const fact of facts) kinds[fact.kind]?.push(fact);
  return kinds as FactsByKind;
}
