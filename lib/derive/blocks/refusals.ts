import { byTime } from "@/lib/common/lists";
import type { BlockKind, Decider } from "@/lib/model/block";
import type { Fact } from "@/lib/model/fact";
import type { FactsByKind } from "../facts";
import type { HookRun } from "./hook-runs";

/** One source's word that something other than a tool call was blocked. */
export interface Refusal {
  at: number;
  kind: BlockKind;
  by: Decider;
  event?: string;
  marker: string;
  reason?: string;
  hook?: string;
  /** The hook run that reports it. */
  runId?: string;
  /** One happening is reported at most once on each channel. */
  channel: string;
  fact: Fact;
}

/** What a hook's block stops, by event. Tool events are absent, as their block is the call's. */
export const BLOCKS_ON = new Map<string, BlockKind>([
  ["UserPromptSubmit", "prompt"],
  ["Stop", "stop"],
  ["SubagentStop", "stop"],
  ["PreCompact", "compaction"],
  ["PreModelSwitch", "model_switch"],
  ...[
    "UserPromptExpansion",
    "PostToolBatch",
    "ConfigChange",
    "TaskCreated",
    "TaskCompleted",
    "TeammateIdle",
    "Elicitation",
    "ElicitationResult",
    "WorktreeCreate",
    "PreSkillShellCommand",
  ].map((event): [string, BlockKind] => [event, "other"]),
]);

function fromHookRun(run: HookRun): Refusal[] {
  const kind = BLOCKS_ON.get(run.event);
  const timeoutBlocks = run.outcome === "timed_out" && kind === "model_switch";
  if (!kind || (!run.blocks && !timeoutBlocks)) return [];
  const marker = `${run.event} hook ${timeoutBlocks ? "timed out" : "blocked"}`;
  const { at, event, command: hook, id: runId } = run;
  const reason = run.message ?? (timeoutBlocks ? "A PreModelSwitch hook timed out." : undefined);
  return [{ at, kind, by: "hook", event, marker, reason, hook, runId, channel: "run", fact: run.facts[0] }];
}

export const NEXT_STOP = "stop_hook_active on the next stop";

/** A stop that says `stop_hook_active` follows one that was blocked. */
function fromStops(facts: FactsByKind): Refusal[] {
  const stops = [...facts.stop, ...facts.agent.filter((fact) => fact.phase === "stop")];
  const previousAt = new Map<string, number>();
  return stops.flatMap((fact): Refusal[] => {
    if (fact.source !== "hook") return [];
    const thread = `${fact.promptId} ${fact.agentId}`;
    const at = previousAt.get(thread) ?? fact.at;
    previousAt.set(thread, fact.at);
    const event = fact.agentId ? "SubagentStop" : "Stop";
    return fact.afterBlock ? [{ at, kind: "stop", by: "hook", event, marker: NEXT_STOP, channel: "hook", fact }] : [];
  });
}

export function refusalsOf(facts: FactsByKind, runs: HookRun[]): Refusal[] {
  const stated = facts.refusal.map(
    (fact): Refusal => ({
      at: fact.at,
      kind: fact.blocked,
      by: fact.by,
      event: fact.event,
      marker: fact.marker,
      reason: fact.text?.body,
      hook: fact.text?.hook,
      channel: fact.source,
      fact,
    }),
  );
  return [...stated, ...runs.flatMap(fromHookRun), ...fromStops(facts)].sort(byTime);
}
