import type { CheckedCall, Rule } from "./rule";
import { matchesWildcard } from "./wildcard";

type Input = Pick<CheckedCall, "tool" | "target">;

/** True for a rule that tests no parameter. Null where the answer lies in free text, which was not kept. */
export function passesParameter(rule: Rule, { tool, target: { params = {} } }: Input): boolean | null {
  const { parameter } = rule;
  if (!parameter) return true;
  if (rule.behavior === "allow" || rule.tool !== tool || tool.startsWith("mcp__")) return false;
  if (!Object.hasOwn(params, parameter.name)) return false;
  const value = params[parameter.name];
  if (typeof value === "string") return matchesWildcard(parameter.value, value);
  return parameter.value === "*" || null;
}

/** Whether enough of the input was recorded for `passesParameter` to be sure. */
export function canTestParameter(rule: Rule, input: Input): boolean {
  if (!rule.parameter) return true;
  const { name, params = {}, ...others } = input.target;
  // The metadata level keeps nothing of an input but a skill or a subagent type. Then a missing field tells nothing.
  const mayBeStripped = Object.values({ ...others, ...params }).every((value) => value === undefined || value === name);
  return Object.hasOwn(params, rule.parameter.name) ? passesParameter(rule, input) !== null : !mayBeStripped;
}

/** Where a rule tests free text, only the reason that Claude Code gave for a denial shows that it matched. */
export function deniedByParameter(rule: Rule, input: Input, reason = ""): boolean {
  const isNamed = reason.includes(` with ${rule.parameter?.name}:`);
  return rule.behavior === "deny" && isNamed && passesParameter(rule, input) === null;
}
