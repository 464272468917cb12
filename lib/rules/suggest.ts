import { isReadOnly } from "./command-rule";
import { type AnalysedCall, approves, hostOf } from "./match";
import { pathWithin } from "./paths";
import { formatRule, parseRule } from "./rule";
import { commandHead, isInterpreter } from "./shape";
import { isFlag, programOf, type SimpleCommand, valuesOf } from "./shell";
import { argvOf, innermost } from "./wrappers";

export interface Suggestion {
  /** Together they spare every one of the calls its prompt. Empty when no safe rule does. */
  rules: string[];
  /** Why there is no rule, or no wider one. */
  note: string | null;
}

const MAX_RULES = 5;

/**
 * Commands that stay harmless whatever arguments follow. Every other one is only ever suggested word for word:
 * a list of dangerous commands could never be complete. Test runners are absent, as their flags load any code.
 */
const SAFE_WITH_ANY_ARGUMENTS =
  /^(git add|gh (pr|issue|run|release) (view|list|status|checks|diff)|docker (ps|images|logs)|npm (ls|outdated)|mkdir)$/;
/** Even word for word, these do something different, or something final, each time they run. */
const DESTRUCTIVE = /^(rm|rmdir|dd|mkfs.*|shred|truncate|sudo|doas|su|eval|kill|pkill|killall|chown|shutdown|reboot)$/;
const DESTRUCTIVE_ARGUMENT = /^(--force.*|--hard|-delete|destroy|delete|prune|drop|publish)$/;
const INLINE_CODE_FLAG = /^(-[a-z]*[cepr]|--eval|--print)$/;
const REMOTE = /^(curl|wget|scp|sftp|ssh|rsync|nc|ftp)$/;
const SECRET_FILE = /(^|[/=@])\.(env|ssh|aws|gnupg|netrc|npmrc)\b|\.(pem|key)$/;
const SENSITIVE_PATH = /(^|\/)(\.[^/]+|package\.json|Makefile|[^/]*\.(sh|pem|key))(\/|$)/;

/** The narrowest allow rules that cover calls of one tool and shape. */
export function suggestRules(calls: readonly AnalysedCall[]): Suggestion {
  const [first] = calls;
  if (!first) return none("These calls are in sessions that you cannot read.");
  const suggestion = first.line ? forCommands(calls) : first.files[0] ? forFiles(calls) : forOtherTool(first);
  if (suggestion.rules.length > MAX_RULES)
    return none("The calls differ too much for a narrow rule, and a wide one is not safe.");
  if (suggestion.rules.length === 0) return suggestion;
  return calls.every((call) => covers(suggestion.rules, call))
    ? suggestion
    : none("No narrow rule covers these calls.");
}

export function covers(allowRules: string[], call: AnalysedCall): boolean {
  const rules = allowRules.flatMap((text) => parseRule(text, "allow", call.cwd) ?? []);
  return approves(rules, call);
}

const none = (note: string): Suggestion => ({ rules: [], note });
const distinct = <T>(items: T[]): T[] => [...new Set(items)];

function forCommands(calls: readonly AnalysedCall[]): Suggestion {
  if (calls.some(({ line }) => line?.opaque || line?.expands))
    return none("What it runs depends on a variable or a nested command.");
  const parts = calls.flatMap(({ line }) => line?.commands ?? []).filter((part) => !isReadOnly(part));
  if (parts.length === 0)
    return none("It asks because of the files it reaches or an ask rule, which a command rule does not change.");
  if (parts.some(isDestructive))
    return none("It destroys things or runs code that it is handed, so it should keep asking.");
  if (parts.some(mayLeak))
    return none("It reaches another machine or a file that holds secrets, so it should keep asking.");
  const byHead = new Map<string, Set<string>>();
  for (const part of parts) {
    const words = innermost(part.words, "harmless");
    const head = commandHead(valuesOf(words)).join(" ");
    const text = words === part.words ? part.text : words.map((word) => word.text).join(" ");
    byHead.set(head, (byHead.get(head) ?? new Set()).add(text));
  }
  const widens = (head: string, texts: Set<string>) => texts.size > 1 && SAFE_WITH_ANY_ARGUMENTS.test(head);
  if ([...byHead].some(([head, texts]) => !widens(head, texts) && [...texts].join().includes("*"))) {
    return none("It contains *, which a rule would read as a wildcard.");
  }
  const specifiers = [...byHead].flatMap(([head, texts]) => (widens(head, texts) ? [`${head} *`] : [...texts]));
  const isWordForWord = specifiers.some((text) => !text.endsWith("*"));
  return {
    rules: specifiers.map((text) => formatRule("Bash", text)).sort(),
    note: isWordForWord ? "Word for word: with other arguments it could do more than was approved." : null,
  };
}

function isDestructive(part: SimpleCommand): boolean {
  const [name, ...args] = argvOf(part, "all");
  const program = programOf(name);
  const runsItsInput = isInterpreter(program) && (args.every(isFlag) || INLINE_CODE_FLAG.test(args[0] ?? ""));
  const isForcedGit = program === "git" && args.some((arg) => /^(clean|-[a-z]*[fD][a-z]*|\+.*)$/.test(arg));
  const isElevated = part.words.some(({ value }) => value === "sudo" || value === "doas");
  return (
    runsItsInput ||
    isForcedGit ||
    isElevated ||
    DESTRUCTIVE.test(program) ||
    args.some((arg) => DESTRUCTIVE_ARGUMENT.test(arg))
  );
}

function mayLeak(part: SimpleCommand): boolean {
  const words = argvOf(part, "all");
  return REMOTE.test(programOf(words[0])) || words.some((word) => SECRET_FILE.test(word));
}

function forFiles(calls: readonly AnalysedCall[]): Suggestion {
  const files = calls.flatMap((call) =>
    call.files.map((file) => ({ ...file, inProject: pathWithin(call.cwd, file.path) })),
  );
  if (files.some(({ path, inProject }) => SENSITIVE_PATH.test(inProject ?? path))) {
    return none("Hidden files, keys and scripts can hold secrets or run code, so they should keep asking.");
  }
  const patterns = distinct(
    files.map(({ path, inProject }) => `/${(inProject ?? path).replace(/[\\*?[\]]/g, "\\$&")}`),
  );
  const byExtension = distinct(patterns.map((pattern) => pattern.replace(/[^/]+(\.\w+)$/, "*$1")));
  const widens = patterns.length > 2 && files.every(({ inProject }) => inProject?.includes("/"));
  const tool = files.some((file) => file.writes) ? "Edit" : "Read";
  return { rules: (widens ? byExtension : patterns).map((pattern) => formatRule(tool, pattern)).sort(), note: null };
}

function forOtherTool({ tool, target }: AnalysedCall): Suggestion {
  const host = tool === "WebFetch" ? hostOf(target.url ?? "") : null;
  const specifier = host ? `domain:${host}` : tool === "Skill" || tool === "Agent" ? target.name : undefined;
  if (specifier && !specifier.includes("*")) return { rules: [formatRule(tool, specifier)], note: null };
  // An MCP rule cannot look at arguments, so it is offered only for a tool that is named like a read.
  const reads = /^mcp__[^*]+__(get|list|search|read|find|describe|view)[_A-Z-][^*]*$/.test(tool);
  if (reads || tool === "WebSearch") return { rules: [tool], note: "Covers every call of this tool." };
  return none("A rule would allow every call of this tool, whatever its input.");
}
