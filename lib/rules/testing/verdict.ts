import type { Behavior } from "@/lib/model/behavior";
import { approves } from "../decide";
import { type AnalysedCall, mayRestrict, restricting } from "../match";
import type { Rule } from "../rule";

/** What Claude Code's default mode does with a call: deny wins over ask, and ask over allow. */
export function verdictOf(rules: readonly Rule[], call: AnalysedCall): Behavior | "unknown" {
  for (const behavior of ["deny", "ask"] as const) {
    if (restricting(rules, behavior, call).length > 0) return behavior;
    if (mayRestrict(rules, behavior, call).length > 0) return "unknown";
  }
  const approved = approves(rules, call);
  return approved === null ? "unknown" : approved ? "allow" : "ask";
}
