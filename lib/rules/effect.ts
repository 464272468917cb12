import type { RuleEffect } from "@/lib/model/api/permissions";
import { type CallTarget, type Span, withoutParams } from "@/lib/model/span";
import { type AnalysedCall, approves, matchesToolName, restricting, touches } from "./match";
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

/** What adding a rule would have changed for a past call. Null if the rule does not match it. */
export function effectOf(rule: Rule, call: AnalysedCall, past: Pick<Span, "blockedBy" | "waitMs">): RuleEffect | null {
  const { blockedBy } = past;
  const wasAsked = past.waitMs !== undefined || blockedBy === "user" || blockedBy === "mode";
  if (rule.behavior !== "allow") {
    if (restricting([rule], rule.behavior, call).length === 0) return null;
    return blockedBy || (rule.behavior === "ask" && wasAsked) ? "unchanged" : "stopped";
  }
  if (!touches(rule, call)) return null;
  // Deny rules and hooks come before allow rules.
  if (blockedBy === "rule" || blockedBy === "hook") return "overruled";
  if (!approves([rule], call)) return "partly";
  return wasAsked || blockedBy ? "spared" : "unchanged";
}
