import { sumOf } from "@/lib/common/lists";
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

/** The last hook event is a question that belongs to no known call. */
function endsInQuestion({ all, strayRequests }: MergedFacts): boolean {
  const last = all.findLast((fact) => fact.source === "hook");
  if (last?.kind === "event") return Boolean(last.waiting);
  return last?.kind === "permission" && strayRequests.includes(last);
}

export function stateOf(merged: MergedFacts, progress: Progress): SessionState {
  if (progress.ended) return "ended";
  if (endsInQuestion(merged) || merged.calls.some((call) => waitsForPerson(call) && progress.ofCall(call) === "open"))
    return "waiting";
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
