import type { Candidate } from "@/lib/model/block";
import type { SettingsLayer } from "@/lib/model/collector-event";
import type { BlockRow } from "@/lib/model/rows";
import type { PlacedRule } from "@/lib/rules/in-force";
import { type AnalysedCall, mayRestrict, restricting } from "@/lib/rules/match";
import { deniedByParameter } from "@/lib/rules/parameter";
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
  const sure = [...byParameter, ...restricting(rules, "deny", call)];
  // Claude Code says that a rule denied it, so one that may fit is the answer where none surely does.
  const fitting = sure.length === 0 && block.by === "rule" ? mayRestrict(rules, "deny", call) : sure;
  const { layer } = block;
  return layer === undefined ? fitting : fitting.filter((rule) => rule.layer === LAYERS.get(layer));
}

function ruleCandidate({ behavior, text, layer, path }: PlacedRule): Candidate {
  return { type: behavior === "ask" ? "ask" : "deny", text, layer, path };
}

export const either = (candidates: Candidate[]): string | undefined =>
  [...new Set(candidates.map((candidate) => candidate.text))].join(" or ") || undefined;

export type Culprit = Pick<BlockRow, "rule" | "hook" | "candidates">;

/** The rule behind a block, or the ask rule that made a call need approval. */
export function culpritOf(block: BlockRow, call: AnalysedCall | undefined, policy?: Policy): Culprit {
  const quoted = block.reason?.match(/^Agent type .{1,200} denied by permission rule '(.{1,300})' from/)?.[1];
  if (!policy) return { rule: block.by === "rule" ? quoted : undefined };
  if (!call) return {};
  if (block.by === "rule" || block.by === "unknown") {
    const candidates = denyingRules(block, call, policy).map(ruleCandidate);
    return { rule: block.by === "rule" ? (either(candidates) ?? quoted) : undefined, candidates };
  }
  return { candidates: restricting(policy.rules, "ask", call).map(ruleCandidate) };
}
