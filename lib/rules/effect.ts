import { MASK } from "@/lib/common/mask";
import type { RuleEffect } from "@/lib/model/api/permissions";
import type { Behavior } from "@/lib/model/behavior";
import type { AskedBy, Decider } from "@/lib/model/block";
import { type CallTarget, withoutParams } from "@/lib/model/span";
import { approves } from "./decide";
import { type AnalysedCall, matchesToolName, mayRestrict, mayTouch, restricting, touches } from "./match";
import { canTestParameter } from "./parameter";
import { currentName, EDIT_TOOLS, READ_TOOLS, type Rule, SHELL_TOOLS } from "./rule";

/** Whether a rule can have a say in any call of a tool. */
export function appliesToTool(rule: Rule, tool: string): boolean {
  const related = {
    Bash: SHELL_TOOLS,
    Edit: [...EDIT_TOOLS, ...SHELL_TOOLS],
    Read: [...READ_TOOLS, ...EDIT_TOOLS, ...SHELL_TOOLS],
  };
  const others = rule.aim === null ? [] : (new Map(Object.entries(related)).get(rule.tool) ?? []);
  return matchesToolName(rule, currentName(tool)) || others.includes(tool);
}

/** Whether enough of a call's input was recorded to tell if the rule matches it. */
export function canTest(rule: Rule, tool: string, target: CallTarget = {}): boolean {
  if (rule.aim !== null) return withoutParams(target) !== undefined;
  return canTestParameter(rule, { tool: currentName(tool), target });
}

/** What became of a past call. */
export interface Past {
  blockedBy?: Decider | null;
  wasAsked: boolean;
  askedBy?: AskedBy | null;
}

function effectOfAllowing(rules: Rule[], call: AnalysedCall, past: Past): RuleEffect | null {
  const { blockedBy, wasAsked, askedBy } = past;
  if (!rules.some((rule) => mayTouch(rule, call))) return null;
  if (blockedBy === "unknown" || !rules.some((rule) => touches(rule, call))) return "unknown";
  // Deny rules, ask rules, hooks and Claude Code's own guards come before allow rules.
  if (askedBy || (blockedBy && !["user", "mode", "classifier"].includes(blockedBy))) return "overruled";
  // The mask is only in the record. Claude Code saw the secret.
  if (rules.some(({ text }) => text.includes(MASK))) return "unknown";
  const approved = approves(rules, call);
  if (approved === false) return "partly";
  if (!wasAsked && !blockedBy) return "unchanged";
  return approved ? "spared" : "unknown";
}

/** What adding rules to one list would have changed for a past call. Null if they do not match it. */
export function effectOf(rules: Rule[], behavior: Behavior, call: AnalysedCall, past: Past): RuleEffect | null {
  if (behavior === "allow") return effectOfAllowing(rules, call, past);
  if (restricting(rules, behavior, call).length === 0)
    return mayRestrict(rules, behavior, call).length > 0 ? "unknown" : null;
  return past.blockedBy || (behavior === "ask" && past.wasAsked) ? "unchanged" : "stopped";
}
