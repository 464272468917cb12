import type { Fact } from "@/lib/model/fact";
import { hookRunsOn, type Occasion } from "@/lib/rules/hook-matcher";
import { commandsOf, type PlacedHook } from "@/lib/rules/in-force";
import type { MergedFacts } from "../merge";
import { hookCountsOf } from "./hook-counts";

/** The event that a hook record stands for, and what a matcher would test. */
export function occasionOf(fact: Fact): Occasion | undefined {
  const on = (event: string, subject?: string) => ({ event, subject: subject ?? null });
  switch (fact.kind) {
    case "call":
      return on("PreToolUse", fact.tool);
    case "result":
      if (fact.denial?.marker === "PermissionDenied") return on("PermissionDenied", fact.tool);
      return fact.permitted && on(fact.failed ? "PostToolUseFailure" : "PostToolUse", fact.tool);
    case "permission":
      return on("PermissionRequest", fact.tool);
    case "prompt":
      return on("UserPromptSubmit");
    case "stop":
      return on(fact.error ? "StopFailure" : "Stop", fact.error);
    case "start":
      return on("SessionStart", fact.origin);
    case "end":
      return on("SessionEnd", fact.reason);
    case "agent":
      return on(fact.phase === "start" ? "SubagentStart" : "SubagentStop", fact.agentType);
    case "compaction":
      return on(fact.phase === "pre" ? "PreCompact" : "PostCompact", fact.trigger);
    case "switch":
      return on(fact.phase === "pre" ? "PreModelSwitch" : "PostModelSwitch");
    case "event":
      return on(fact.name, fact.subject);
    default:
      return undefined;
  }
}

type Standing = "due" | "not_run" | "unsure";

export interface DueRun {
  at: number;
  event: string;
  outcome: Standing;
  /** Absent once it has expired. */
  command?: string;
}

/** What telemetry's counts leave of the hooks that fit. It says how many ran, and never which. */
export function standingOf(due: PlacedHook[], counts: number[]): { outcome: Standing; text: string[] } {
  // One of them recorded this event.
  const ran = counts.length > 0 ? Math.max(...counts) - 1 : Infinity;
  const [all, certain] = [commandsOf(due), commandsOf(due.filter((hook) => hook.if === undefined))];
  if (ran < certain.length) return { outcome: ran === 0 ? "not_run" : "unsure", text: certain };
  return { outcome: "due", text: ran === certain.length ? certain : all };
}

/** Claude Code reports nothing of a hook that succeeds quietly, so its runs are counted from the events that it fits. */
export function dueRunsOf({ all, facts, calls, policies, verdicts }: MergedFacts): DueRun[] {
  const callById = new Map(calls.map((call) => [call.id, call]));
  const countsOn = hookCountsOf(facts["hook-batch"]);
  function dueHooks(fact: Fact, occasion: Occasion): { outcome: Standing; count: number; text?: string[] } | undefined {
    const policy = policies.at(fact.at);
    if (!policy?.hooks.some((hook) => hook.event === occasion.event)) return undefined;
    const call = "toolUseId" in fact ? callById.get(fact.toolUseId ?? "") : undefined;
    const due = policy.hooks.filter((hook) => {
      // Most hooks have no condition, and so need no command taken apart.
      const analysed = call && hook.if !== undefined ? policies.analysed(call) : undefined;
      return hookRunsOn(hook, { call: analysed, ...occasion }, policy.snapshot.projectDir);
    });
    const standing = standingOf(due, countsOn(occasion.event, occasion.subject ?? undefined, fact.at));
    return { count: standing.text.length, ...standing };
  }
  return all.flatMap((fact) => {
    const occasion = fact.source === "hook" ? occasionOf(fact) : undefined;
    const due = occasion && verdicts.of(`due ${fact.recordId}`, fact.at, () => dueHooks(fact, occasion));
    if (!occasion || !due) return [];
    return Array.from({ length: due.count }, (_, index) => ({
      at: fact.at,
      event: occasion.event,
      outcome: due.outcome,
      command: due.text?.[index],
    }));
  });
}
