import type { Fact, FactOf } from "@/lib/model/fact";
import { HOOK_LAG_MS } from "../correlate";

/** A report of one step of a tool call. */
export type Step = FactOf<"call"> | FactOf<"result">;

export const isStep = (fact: Fact): fact is Step => fact.kind === "call" || fact.kind === "result";

export const isStart = (step: Step): boolean => step.kind === "call" || step.decisionOnly === true;

/** Names the event that reports the step. Each comes once for a call. */
export function eventOf(step: Step): string {
  if (step.kind === "call") return `${step.source} call`;
  if (step.source === "otlp") return step.decisionOnly || step.denial ? "otlp decision" : "otlp result";
  if (step.source !== "hook") return `${step.source} result`;
  return step.permitted || step.denial?.basis === "field" ? "hook result" : "hook batch";
}

/**
 * Whether the time-ordered steps with one id are of several calls. An event that merely came twice is no sign of that,
 * and neither is the second PreToolUse of a deferred call.
 */
export function areSeveralCalls(steps: readonly Step[]): boolean {
  const previous = new Map<string, { step: Step; index: number }>();
  let [lastStart, lastEnd] = [-1, -1];
  return steps.some((step, index) => {
    const event = eventOf(step);
    const before = previous.get(event);
    previous.set(event, { step, index });
    if (isStart(step)) lastStart = index;
    else if (event !== "hook batch") lastEnd = index;
    if (!before) return false;
    const earlier = before.step;
    if (earlier.tool !== step.tool) return true;
    if (step.source === "transcript") {
      if (step.kind === "call" && earlier.kind === "call") return step.messageId !== earlier.messageId;
      return step.agentId === earlier.agentId || step.at !== earlier.at;
    }
    if (earlier.agentId !== step.agentId || earlier.recordId === step.recordId) return true;
    if (isStart(step)) return lastEnd >= before.index;
    // Telemetry that is sent again is the same record, and is stored once.
    return step.source === "otlp" || lastStart > before.index || step.at - earlier.at > HOOK_LAG_MS;
  });
}
