import { createContext, Script } from "node:vm";
import type { HookRegistration } from "@/lib/model/collector-event";
import { withoutParams } from "@/lib/model/span";
import { EVENTS_WITHOUT_MATCHER, TOOL_EVENTS } from "./hook-events";
import { type AnalysedCall, matchesToolName, touches } from "./match";
import { passesParameter } from "./parameter";
import { matchesPath } from "./path-rule";
import { currentName, parseRule } from "./rule";

export type Matcher =
  { kind: "all" } | { kind: "names"; names: string[] } | { kind: "pattern"; pattern: RegExp } | { kind: "invalid" };

export function parseMatcher({ event, matcher }: Pick<HookRegistration, "event" | "matcher">): Matcher {
  if (!matcher || matcher === "*" || EVENTS_WITHOUT_MATCHER.includes(event)) return { kind: "all" };
  const plain = event === "FileChanged" || event === "StopFailure" ? /^[\w|]+$/ : /^[\w\-|, ]+$/;
  if (plain.test(matcher)) return { kind: "names", names: matcher.split(/[|,]/).map((name) => name.trim()) };
  try {
    return { kind: "pattern", pattern: new RegExp(matcher) };
  } catch {
    return { kind: "invalid" };
  }
}

export function matchesSubject(matcher: Matcher, subject: string): boolean {
  if (matcher.kind === "names") return matcher.names.map(currentName).includes(currentName(subject));
  return matcher.kind === "pattern" ? testWithinLimit(matcher.pattern, subject) : matcher.kind === "all";
}

const PATTERN_LIMIT_MS = 250;
const MAX_REMEMBERED = 5000;
const sandbox = createContext({});
const test = new Script("pattern.test(subject)");
const answers = new Map<string, boolean>();
const tooSlow = new Set<string>();

/** A matcher is anyone's regular expression and could run for hours. One that is cut short counts as a match. */
function testWithinLimit(pattern: RegExp, subject: string): boolean {
  const key = `${pattern.source}\n${subject}`;
  const known = tooSlow.has(pattern.source) || answers.get(key);
  if (known !== undefined) return known;
  if (answers.size >= MAX_REMEMBERED) answers.clear();
  try {
    const answer = test.runInContext(Object.assign(sandbox, { pattern, subject }), { timeout: PATTERN_LIMIT_MS });
    answers.set(key, answer === true);
    return answer === true;
  } catch {
    tooSlow.add(pattern.source);
    return true;
  }
}

export interface Occasion {
  event: string;
  /** What the matcher tests: a tool name, a trigger. Null where it is unknown, which rules no hook out. */
  subject: string | null;
  call?: AnalysedCall;
}

export function hookRunsOn(hook: HookRegistration, { event, subject, call }: Occasion, projectDir: string): boolean {
  if (hook.event !== event) return false;
  const matcher = parseMatcher(hook);
  if (subject === null ? matcher.kind === "invalid" : !matchesSubject(matcher, subject)) return false;
  if (hook.if === undefined) return true;
  return TOOL_EVENTS.includes(event) && (!call || passesCondition(hook.if, call, projectDir));
}

/** Unlike a permission rule, `if` names the very tool: `Edit(*.md)` does not run for a Write. */
function passesCondition(condition: string, call: AnalysedCall, projectDir: string): boolean {
  const rule = parseRule(condition, "deny", projectDir);
  if (!rule || !matchesToolName(rule, call.tool)) return false;
  if (!withoutParams(call.target)) return true;
  // Claude Code runs the hook for a command that it cannot parse.
  if (call.line?.unparsed) return true;
  if (rule.aim === null) return passesParameter(rule, call) !== false;
  if (!call.line && call.files[0]) return matchesPath({ ...rule, behavior: "allow" }, call.files[0].path, call);
  // When arguments matter but come from a variable or a substitution, Claude Code runs the hook to be safe.
  const testsArguments = /\s/.test(rule.aim.replace(/[ :]\*$/, ""));
  return touches(rule, call) || (testsArguments && (call.line?.expands ?? false));
}
