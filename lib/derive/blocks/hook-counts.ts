import { countUntil, groupBy } from "@/lib/common/lists";
import type { FactOf } from "@/lib/model/fact";
import { TOOL_EVENTS } from "@/lib/rules/hook-events";
import { HOOK_LAG_MS, REACH } from "../correlate";

/** On other events, telemetry leaves out what the matcher tested, so a count may be of another occasion. */
const COMPARABLE = new Set([...TOOL_EVENTS, "UserPromptSubmit", "Stop"]);

/**
 * Telemetry's counts of the hooks that ran on an event at some moment, Hookscope's own included. A count names no
 * call, so there are several where calls follow each other closely.
 */
export type HookCounts = (event: string, tool: string | undefined, at: number) => number[];

export function hookCountsOf(batches: readonly FactOf<"hook-batch">[]): HookCounts {
  const byOccasion = groupBy(batches, ({ event, tool }) => (COMPARABLE.has(event) ? `${event} ${tool}` : undefined));
  return (event, tool, at) => {
    const own = byOccasion.get(`${event} ${tool}`) ?? [];
    const first = countUntil(own, at - HOOK_LAG_MS);
    return own
      .slice(first, first + REACH)
      .filter((batch) => batch.hooks > 0 && batch.at - (batch.durationMs ?? 0) <= at + HOOK_LAG_MS)
      .map((batch) => batch.hooks);
  };
}
