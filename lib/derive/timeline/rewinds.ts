import { byTime, groupBy, latestAt } from "@/lib/common/lists";
import type { Fact, PromptType } from "@/lib/model/fact";
import type { MergedFacts } from "../merge";
import type { Turn } from "./turns";

const isPrompt = (fact: Fact, type: PromptType): boolean => fact.kind === "prompt" && fact.type === type;

/** After these a row may have no parent although nothing was taken back. Older clients keep their session at `/clear`. */
const mayBeginAnew = (fact: Fact): boolean =>
  fact.kind === "start" || fact.kind === "totals" || fact.kind === "compaction" || isPrompt(fact, "command");

/** The rows that continue from the same row, and the prompts that each open the same conversation. */
function siblingsIn(facts: readonly Fact[]): Fact[][] {
  // Where even a response has no parent, the transcript does not link its rows at all.
  const isLinked = !facts.some((fact) => fact.kind === "response" && fact.follows === "");
  let conversation = 0;
  const parentOf = (fact: Fact): string | undefined => {
    if (mayBeginAnew(fact)) conversation++;
    if (fact.follows !== "") return fact.follows;
    return isLinked && isPrompt(fact, "prompt") ? `conversation ${conversation}` : undefined;
  };
  return [...groupBy(facts, parentOf).values()];
}

/**
 * What the person took back, from `at` up to `until`. No row says so: after a rewind, the conversation continues a second
 * time from the row before a prompt, and leaves out that prompt and all since.
 */
export function rewindsIn(facts: readonly Fact[]): { at: number; until: number }[] {
  return siblingsIn(facts).flatMap((siblings) => {
    const at = siblings.find((fact) => fact.kind === "prompt")?.at ?? Infinity;
    return siblings.flatMap(({ at: until }) => (at < until ? { at, until } : []));
  });
}

export function rewoundTurns({ all, turns }: MergedFacts): Set<Turn> {
  const stretches = rewindsIn(all);
  // A rewind can reach back over earlier ones.
  let reached = -Infinity;
  for (const stretch of stretches.sort(byTime)) stretch.until = reached = Math.max(reached, stretch.until);
  return new Set(
    turns.list.filter((turn) => {
      const { at } = turn.facts.find((fact) => fact.source === "transcript") ?? turn;
      return at < (latestAt(stretches, at)?.until ?? at);
    }),
  );
}
