import type { Candidate } from "@/lib/model/block";
import type { SettingsLayer } from "@/lib/model/collector-event";
import type { BlockRow } from "@/lib/model/rows";
import { hookRunsOn } from "@/lib/rules/hook-matcher";
import { hooksNamed } from "@/lib/rules/hook-name";
import type { PlacedHook, PlacedRule } from "@/lib/rules/in-force";
import { type AnalysedCall, restricting } from "@/lib/rules/match";
import { deniedByParameter } from "@/lib/rules/parameter";
import type { HookRun } from "./hook-runs";
import type { Policy } from "./policy";

/** Claude Code's other sources, such as `cliArg` and `session`, are in no file. */
const LAYERS = new Map<string, SettingsLayer>([
  ["policySettings", "managed"],
  ["userSettings", "user"],
  ["projectSettings", "project"],
  ["localSettings", "local"],
]);

/** The deny rules that fit a block, within the settings layer that Claude Code blames. */
export function denyingRules(block: BlockRow, call: AnalysedCall, { rules }: Policy): PlacedRule[] {
  const byParameter = rules.filter((rule) => deniedByParameter(rule, call, block.reason));
  const fitting = [...byParameter, ...restricting(rules, "deny", call)];
  const { layer } = block;
  return layer === undefined ? fitting : fitting.filter((rule) => rule.layer === LAYERS.get(layer));
}

/** The hook that a source names, else every one that ran and could have decided. */
function blockingHooks(block: BlockRow, call: AnalysedCall | undefined, runs: HookRun[], policy: Policy): PlacedHook[] {
  const { event = "", hook: name } = block;
  const onEvent = policy.hooks.filter((hook) => hook.event === event);
  const trigger = block.kind === "compaction" ? block.summary?.match(/^(manual|auto)/)?.[0] : undefined;
  const subject = call?.tool ?? trigger ?? null;
  const ran = (hook: PlacedHook) => hookRunsOn(hook, { event, subject, call }, policy.snapshot.projectDir);
  if (name) {
    const named = hooksNamed(name, onEvent, policy.snapshot);
    return named.some(ran) ? named.filter(ran) : named;
  }
  const cleared = runs.filter((run) => run.event === event && run.outcome !== "blocked").map((run) => run.command);
  return onEvent.filter((hook) => !hook.async && ran(hook) && !cleared.includes(hook.command));
}

function ruleCandidate({ behavior, text, layer, path }: PlacedRule): Candidate {
  return { type: behavior === "ask" ? "ask" : "deny", text, layer, path };
}

const either = (candidates: Candidate[]): string | undefined =>
  [...new Set(candidates.map((candidate) => candidate.text))].join(" or ") || undefined;

type Culprit = Pick<BlockRow, "rule" | "hook" | "candidates">;

/** `runs` are the hook runs seen for the blocked call. */
export function culpritOf(block: BlockRow, call: AnalysedCall | undefined, runs: HookRun[], policy?: Policy): Culprit {
  const quoted = block.reason?.match(/^Agent type .{1,200} denied by permission rule '(.{1,300})' from/)?.[1];
  if (!policy) return { rule: block.by === "rule" ? quoted : undefined };
  if (block.by === "hook") {
    const candidates = blockingHooks(block, call, runs, policy).map(
      ({ command: text, layer, path, matcher, if: condition }): Candidate => ({
        type: "hook",
        text,
        layer,
        path,
        matcher,
        if: condition,
      }),
    );
    return { hook: either(candidates) ?? block.hook, candidates };
  }
  if (!call) return {};
  if (block.by === "rule" || block.by === "unknown") {
    const candidates = denyingRules(block, call, policy).map(ruleCandidate);
    return { rule: block.by === "rule" ? (either(candidates) ?? quoted) : undefined, candidates };
  }
  return { candidates: restricting(policy.rules, "ask", call).map(ruleCandidate) };
}
