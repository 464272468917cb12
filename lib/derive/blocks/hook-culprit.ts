import type { Candidate } from "@/lib/model/block";
import { MOD_EVENTS } from "@/lib/model/hook-event-names";
import type { BlockRow } from "@/lib/model/rows";
import { hookRunsOn } from "@/lib/rules/hook-matcher";
import { hooksNamed } from "@/lib/rules/hook-name";
import { commandsOf, type PlacedHook } from "@/lib/rules/in-force";
import type { AnalysedCall } from "@/lib/rules/match";
import { type Culprit, either } from "./culprit";
import type { HookRun } from "./hook-runs";
import type { Policy } from "./policy";

interface Seen {
  call?: AnalysedCall;
  /** The hook runs seen for the blocked call. */
  runs: HookRun[];
  /** Telemetry's counts of the hooks that ran. */
  counts: number[];
}

function hookCandidate({ command: text, layer, path, matcher, if: condition }: PlacedHook): Candidate {
  return { type: "hook", text, layer, path, matcher, if: condition };
}

const modsIn = ({ snapshot }: Policy): Candidate[] =>
  snapshot.files.flatMap(({ mod, layer, path }) => (mod ? { type: "hook", text: mod, layer, path } : []));

/** Whether telemetry shows that a hook ran which is in no settings file: that of a flag, a skill or an SDK host. */
function hasOthers(counts: number[], due: PlacedHook[], { snapshot }: Policy): boolean {
  const recorders = Math.max(1, snapshot.files.filter((file) => file.records && !file.rejected).length);
  return counts.length > 0 && Math.min(...counts) > commandsOf(due).length + recorders;
}

/**
 * The hook that a source names. Else the candidates are those that ran and could have decided, and they are blamed
 * only where nothing shows that another took part.
 */
export function hookCulpritOf(block: BlockRow, { call, runs, counts }: Seen, policy: Policy): Culprit {
  const { event = "", hook: name } = block;
  if (MOD_EVENTS.includes(event)) {
    const named = name?.split(" or ");
    return { hook: name, candidates: modsIn(policy).filter((mod) => named?.includes(mod.text) ?? true) };
  }
  const onEvent = policy.hooks.filter((hook) => hook.event === event);
  const trigger = block.kind === "compaction" ? block.summary?.match(/^(manual|auto)/)?.[0] : undefined;
  const occasion = { event, subject: call?.tool ?? trigger ?? null, call };
  const isDue = (hook: PlacedHook) => hookRunsOn(hook, occasion, policy.snapshot.projectDir);
  if (name) {
    const named = hooksNamed(name, onEvent, policy.snapshot);
    const candidates = (named.some(isDue) ? named.filter(isDue) : named).map(hookCandidate);
    return { hook: either(candidates) ?? name, candidates };
  }
  const due = onEvent.filter(isDue);
  const cleared = runs.filter((run) => run.event === event && !run.blocks).map((run) => run.command);
  const hooks = due.filter((hook) => !hook.async && !cleared.includes(hook.command)).map(hookCandidate);
  // Only on PreToolUse does the wording tell a mod's refusal from a hook's.
  const mods = event === "PreToolUse" ? [] : modsIn(policy);
  const candidates = [...hooks, ...mods];
  return { hook: hooks.length === 0 || hasOthers(counts, due, policy) ? undefined : either(candidates), candidates };
}

/** Whether the block is traced to one hook alone, whose name is then its `hook`. */
export function hasSoleHook({ hook, event = "", candidates = [] }: BlockRow): boolean {
  if (hook === undefined) return false;
  return MOD_EVENTS.includes(event) ? !hook.includes(" or ") : candidates.every(({ text }) => text === hook);
}
