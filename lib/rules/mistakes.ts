import type { Behavior } from "@/lib/model/behavior";
import type { HookRegistration } from "@/lib/model/collector-event";
import { GUARD_EVENTS, KNOWN_EVENTS } from "@/lib/model/hook-event-names";
import type { Mistake } from "@/lib/model/mistake";
import { PRIMARY_FIELDS } from "@/lib/model/tool-names";
import { COMMON_TOOLS, MATCHER_VALUES, TOOL_EVENTS } from "./hook-events";
import { matchesSubject, parseMatcher } from "./hook-matcher";
import { isMcpServer } from "./match";
import { parseRule } from "./rule";

const inOtherCase = (name: string, known: Iterable<string>) =>
  [...known].find((other) => other !== name && other.toLowerCase() === name.toLowerCase());

/** What can be told from a hook's registration alone. */
export function hookMistakes(hook: HookRegistration): Mistake[] {
  if (!KNOWN_EVENTS.has(hook.event)) {
    const meant = inOtherCase(hook.event, KNOWN_EVENTS);
    const hint = meant ? ` Write ${meant}.` : "";
    return [{ code: "unknown_event", message: `${hook.event} is not a known event, so this hook never runs.${hint}` }];
  }
  const mistakes = matcherMistakes(hook);
  if (hook.if !== undefined && !TOOL_EVENTS.includes(hook.event)) {
    mistakes.push({
      code: "never_matches",
      message: `A hook with "if" runs on tool events only, never on ${hook.event}.`,
    });
  }
  if (hook.scriptMissing) mistakes.push({ code: "missing_script", message: "The script that it runs does not exist." });
  return mistakes;
}

function matcherMistakes(hook: HookRegistration): Mistake[] {
  const matcher = parseMatcher(hook);
  const never = (message: string): Mistake[] => [{ code: "never_matches", message }];
  if (matcher.kind === "invalid") {
    return [
      { code: "invalid_matcher", message: "The matcher is not a valid regular expression, so this hook never runs." },
    ];
  }
  const values = MATCHER_VALUES.get(hook.event);
  if (values && !values.some((value) => matchesSubject(matcher, value))) {
    return never(`The matcher fits none of this event's values: ${values.join(", ")}.`);
  }
  if (!TOOL_EVENTS.includes(hook.event)) return [];
  const asRule = parseRule(hook.matcher ?? "", "deny", "/");
  if (
    asRule?.specifier &&
    COMMON_TOOLS.includes(asRule.tool) &&
    !COMMON_TOOLS.some((tool) => matchesSubject(matcher, tool))
  ) {
    return never(`A matcher tests the tool's name only. Match ${asRule.tool} and move the rule to "if".`);
  }
  return (matcher.kind === "names" ? matcher.names : []).flatMap((name) => {
    const meant = inOtherCase(name, COMMON_TOOLS);
    if (meant) return never(`Matchers are case-sensitive: ${name} never matches. Write ${meant}.`);
    if (name.includes(" ")) return never(`No tool is called "${name}". Separate names with |.`);
    return isMcpServer(name) ? never(`${name} is a server, not a tool. Write ${name}__.* to match its tools.`) : [];
  });
}

const CRASH_TEXT =
  /\b\w*(Error|Exception)\b[:\]]|Traceback|not found|No such file|syntax error|panic:|unbound variable/;

/** A guard that exits 1 with a sentence of its own, not a stack trace, was most likely refusing. */
export function exitCodeMistake(event: string, exitCode: number | null, stderr: string | null): Mistake | null {
  if (exitCode !== 1 || !GUARD_EVENTS.includes(event)) return null;
  const isCrash = CRASH_TEXT.test((stderr ?? "").replace(/^Error:/, ""));
  const message = "It exits with 1, which lets the action go ahead. Only exit code 2 blocks.";
  return isCrash ? null : { code: "exit_1", message };
}

const PATH_RULE_TOOL = new Map([
  ["Write", "Edit"],
  ["MultiEdit", "Edit"],
  ["NotebookEdit", "Edit"],
  ["Glob", "Read"],
]);

/** Why a permission rule does not do what it seems to, if so. */
export function ruleMistake(text: string, behavior: Behavior): string | null {
  const rule = parseRule(text, behavior, "/");
  if (!rule) return "A rule is written Tool or Tool(specifier).";
  const { tool, specifier } = rule;
  const meant = inOtherCase(tool, COMMON_TOOLS);
  if (meant) return `Tool names are case-sensitive. Write ${meant}.`;
  if (behavior === "allow" && tool.includes("*") && !/^mcp__[^*]+__/.test(tool)) {
    return "An allow rule takes a wildcard in the tool's name only after mcp__server__.";
  }
  if (specifier === null) return null;
  if (tool.startsWith("mcp__")) return "In a settings file, Claude Code skips an MCP rule that has parentheses.";
  const field = rule.parameter?.name;
  if (field && PRIMARY_FIELDS.includes(field)) return `Claude Code ignores rules on the ${field} field.`;
  if (field) return behavior === "allow" ? "Only deny and ask rules can test an input field." : null;
  if (PATH_RULE_TOOL.has(tool))
    return `Claude Code never consults ${tool}(path). Write ${PATH_RULE_TOOL.get(tool)}(${specifier}).`;
  if (tool === "WebFetch" && !specifier.startsWith("domain:"))
    return "A WebFetch rule is written WebFetch(domain:host).";
  if (tool === "Bash" && /:\*\s+\S/.test(specifier)) return ":* is a wildcard only at the end of a rule.";
  if ((tool === "Read" || tool === "Edit") && /^\/(home|Users|etc|tmp|var|root)\//.test(specifier)) {
    return `One leading slash starts at the settings' folder. For an absolute path, write ${tool}(/${specifier}).`;
  }
  return null;
}
