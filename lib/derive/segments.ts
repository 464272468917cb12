import type { Fact } from "@/lib/model/fact";

/** About one short session, so that one more event costs the same in a session of any length. */
const SEGMENT_FACTS = 200;

/** The ids by which a fact merges with others. Facts that share one always lie in the same segment. */
export function joinKeysOf(fact: Fact): string[] {
  const keys = [fact.promptId, fact.agentId];
  if (fact.follows !== undefined) keys.push(`follows ${fact.follows}`);
  if ("toolUseId" in fact) keys.push(fact.toolUseId);
  if (fact.kind === "response") keys.push(fact.messageId, fact.requestId);
  if (fact.kind === "advice") keys.push(fact.messageId);
  if (fact.kind === "result") keys.push(fact.childAgentId, fact.taskId);
  if (fact.kind === "task") keys.push(fact.taskId);
  return keys.filter((key) => key !== undefined);
}

/** A script may resume its session for every prompt, so a segment can also begin at a start. */
export const opensWork = (fact: Fact): boolean =>
  (fact.kind === "prompt" && !fact.midTurn) || (fact.kind === "start" && fact.origin !== "compact");

/** What must still happen before nothing earlier waits on anything later. A switch is settled by the next turn. */
type Awaited = "prompt" | "answer" | undefined;

function stillAwaited(awaited: Awaited, fact: Fact): Awaited {
  if (fact.kind === "switch" || fact.kind === "start" || fact.kind === "compaction") return "prompt";
  if (fact.kind === "prompt") return fact.type === "command" ? (awaited ?? "answer") : "answer";
  const answers =
    !fact.agentId && ((fact.kind === "response" && !fact.purpose) || (fact.kind === "stop" && !fact.error));
  return answers && awaited === "answer" ? undefined : awaited;
}

/** A message typed mid-turn may be held for a later turn, which then has no hook of its own. */
function mayBeHeld(before: boolean, fact: Fact, runningId: string | undefined): boolean {
  if (fact.kind !== "prompt" || fact.source !== "hook" || fact.type !== "prompt") return before;
  return fact.promptId !== undefined && fact.promptId === runningId;
}

/**
 * Cuts time-ordered facts into runs of whole turns that can be derived one after another. Each cut depends only on
 * the facts since the cut before, so starting again from any cut finds the same later ones. `isUsedLater`
 * tells the join keys of facts that come after these.
 */
export function splitSegments(
  facts: readonly Fact[],
  minFacts = SEGMENT_FACTS,
  isUsedLater?: (key: string) => boolean,
): Fact[][] {
  const keys = facts.map(joinKeysOf);
  const lastUse = new Map<string, number>();
  keys.forEach((own, index) => {
    for (const key of own) lastUse.set(key, isUsedLater?.(key) ? Infinity : index);
  });

  const segments: Fact[][] = [];
  let start = 0;
  let joinedUntil = -1;
  let awaited: Awaited;
  let held = false;
  let runningId: string | undefined;
  let previousAt = Number.POSITIVE_INFINITY;
  facts.forEach((fact, index) => {
    held = mayBeHeld(held, fact, runningId);
    if (fact.source === "hook" && !fact.agentId) runningId = fact.promptId;
    const free = opensWork(fact) && !awaited && !held && joinedUntil < index && previousAt < fact.at;
    if (free && index - start >= minFacts) {
      segments.push(facts.slice(start, index));
      start = index;
    }
    for (const key of keys[index] ?? []) joinedUntil = Math.max(joinedUntil, lastUse.get(key) ?? index);
    awaited = stillAwaited(awaited, fact);
    previousAt = fact.at;
  });
  return [...segments, facts.slice(start)];
}
