import { byTime, firstOf, type Some } from "@/lib/common/lists";
import type { FactOf } from "@/lib/model/fact";
import { correlate, HOOK_LAG_MS } from "../correlate";
import type { FactsByKind } from "../facts";

type CompactionFact = FactOf<"compaction"> | FactOf<"start">;

export interface Compaction {
  id: string;
  at: number;
  /** Absent while it runs, and for one that was blocked or gave up. */
  doneAt?: number;
  trigger?: string;
  agentId?: string;
  facts: Some<CompactionFact>;
}

const LONGEST_MS = 30 * 60_000;
const SAME_END_MS = 60_000;

const isPre = (report: CompactionFact): boolean => report.kind === "compaction" && report.phase === "pre";

function sameCompaction(group: Some<CompactionFact>, report: CompactionFact): boolean {
  if (group[0].agentId !== report.agentId) return false;
  if (isPre(report)) return !group.some(isPre) && report.at - group[0].at <= HOOK_LAG_MS;
  const ends = group.filter((other) => !isPre(other));
  if (ends.some((end) => end.source === report.source && end.kind === report.kind)) return false;
  return ends[0] ? report.at - ends[0].at <= SAME_END_MS : report.at - group[0].at <= LONGEST_MS;
}

/** A compaction also fires SessionStart, which is all that clients with no PostCompact say of its end. */
export function compactionsOf(facts: FactsByKind): Compaction[] {
  const restarts = facts.start.filter((start) => start.origin === "compact");
  const reports: CompactionFact[] = [...facts.compaction, ...restarts].sort(byTime);
  return correlate(reports, sameCompaction).map((group) => ({
    id: `compaction-${group[0].recordId}`,
    at: group[0].at,
    doneAt: group.find((report) => !isPre(report))?.at,
    trigger: firstOf(group, (report) => (report.kind === "compaction" ? report.trigger : undefined)),
    agentId: group[0].agentId,
    facts: group,
  }));
}
