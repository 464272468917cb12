import { sumOf } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import type { SessionState } from "@/lib/model/session";
import type { StoredSpan } from "@/lib/model/span";
import { ASKING_TOOLS } from "@/lib/model/tool-names";
import type { MergedFacts } from "../merge";
import type { ToolCall } from "../timeline/calls";
import type { Progress } from "../timeline/progress";

function waitsForPerson(call: ToolCall): boolean {
  return (
    ASKING_TOOLS.includes(call.tool) || (call.asked !== undefined && !call.results.some((result) => result.permitted))
  );
}

/** What a session waits for its person to allow or answer. The call's row has its command or path. */
export interface Wait {
  since: number;
  tool?: string;
  spanId?: string;
}

/** The last hook events are a question that belongs to no known call, and reminders of it. */
function closingQuestion({ all, strayRequests }: MergedFacts): Wait | undefined {
  const isQuestion = (fact: Fact) =>
    fact.kind === "event" ? fact.waiting : fact.kind === "permission" && strayRequests.includes(fact);
  const before = all.findLastIndex((fact) => fact.source === "hook" && !isQuestion(fact));
  const first = all.slice(before + 1).find((fact) => fact.source === "hook");
  return first && { since: first.at, tool: first.kind === "permission" ? first.tool : undefined };
}

/** Of several calls that wait, the first is the one that Claude Code shows. */
export function waitOf(merged: MergedFacts, progress: Progress): Wait | undefined {
  if (progress.ended) return undefined;
  const call = merged.calls.find((call) => waitsForPerson(call) && progress.ofCall(call) === "open");
  return call ? { since: call.asked?.at ?? call.at, tool: call.tool, spanId: call.id } : closingQuestion(merged);
}

export function stateOf(merged: MergedFacts, progress: Progress, wait: Wait | undefined): SessionState {
  if (progress.ended) return "ended";
  if (wait) return "waiting";
  const working =
    [undefined, ...merged.turns.list].some((turn) => progress.ofTurn(turn) === "open") ||
    [...merged.agents.values()].some(({ runs }) => runs.some((run) => progress.ofRun(run) === "open"));
  return working ? "working" : "idle";
}

/** Overlapping time counts once. The stretches are in order of their start. */
function coveredMs(stretches: readonly (readonly [startMs: number, lengthMs: number])[]): number {
  let reachedMs = -Infinity;
  return sumOf(stretches, ([startMs, lengthMs]) => {
    const addedMs = Math.max(0, startMs + lengthMs - Math.max(startMs, reachedMs));
    reachedMs = Math.max(reachedMs, startMs + lengthMs);
    return addedMs;
  });
}

/** The time in which a turn ran, less the time it waited for permission. */
export function activeMsOf(spans: readonly StoredSpan[]): number {
  const turns = spans
    .filter((span) => span.kind === "prompt")
    .map((span) => [span.startMs, span.durationMs ?? 0] as const);
  const waits = spans.filter((span) => span.waitMs).map((span) => [span.startMs, span.waitMs ?? 0] as const);
  return Math.max(0, coveredMs(turns) - coveredMs(waits));
}
