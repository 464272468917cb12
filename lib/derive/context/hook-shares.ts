import { byTime, groupBy, sumOf } from "@/lib/common/lists";
import type { Fact, FactOf } from "@/lib/model/fact";

type Run = FactOf<"hook-run">;

interface HookShare {
  /** The hook's command, while the session has its content. */
  label?: string;
  share: number;
}

/** A wrapped hook's own record can be stamped a little after the transcript's row. */
const SAME_EVENT_MS = 50;
const SLOWEST_HOOK_MS = 600_000;

const occasionOf = ({ agentId, event, toolUseId }: Run): string => `${agentId} ${event} ${toolUseId}`;

/** Plain output is in its run's own row, which has a duration. */
const isAddedContext = (run: Run): boolean => !!run.injected && !!run.adds && run.durationMs === undefined;

function sharesOf(runs: Run[]): HookShare[] {
  // A wrapped hook is reported twice.
  const written = runs.filter(({ source }) => source === "transcript");
  const own = written.length > 0 ? written : runs;
  const chars = sumOf(own, ({ contextChars }) => contextChars);
  return own.map(({ text, contextChars = 0 }) => ({ label: text?.hook, share: contextChars / chars }));
}

/** What an event's hooks add is written as one row, which names no command. Their runs come before it. */
export function hooksBehind(runs: readonly Run[]): Map<Fact, HookShare[]> {
  const answers = groupBy(runs.toSorted(byTime), (run) => (run.contextChars ? occasionOf(run) : undefined));
  const shares = new Map<Fact, HookShare[]>();
  for (const row of runs.filter(isAddedContext).sort(byTime)) {
    const waiting: Run[] = answers.get(occasionOf(row)) ?? [];
    const later = waiting.findIndex(({ at }) => at > row.at + SAME_EVENT_MS);
    const own = waiting.splice(0, later < 0 ? waiting.length : later).filter(({ at }) => at > row.at - SLOWEST_HOOK_MS);
    if (own.length > 0) shares.set(row, sharesOf(own));
  }
  return shares;
}
