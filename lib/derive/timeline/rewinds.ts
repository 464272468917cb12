import { byTime, groupBy, latestAt } from "@/lib/common/lists";
import type { Story } from "../story";
import type { Turn } from "./turns";

/**
 * The turns that the person took back. No row says so: after a rewind, the conversation continues a second time from
 * the row before a prompt, and leaves out that prompt and all since.
 */
export function rewoundTurns({ all, turns }: Story): Set<Turn> {
  const stretches = [...groupBy(all, (fact) => fact.follows).values()].flatMap((siblings) => {
    const at = siblings.find((fact) => fact.kind === "prompt")?.at ?? Infinity;
    const until = siblings.at(-1)?.at ?? at;
    return at < until ? { at, until } : [];
  });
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
