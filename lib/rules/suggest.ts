import { groupBy, type Some } from "@/lib/common/lists";
import { MASK } from "@/lib/common/mask";
import { isReadOnly } from "./command-rule";
import { approves } from "./decide";
import { type HarmlessCommand, harmlessCommand } from "./harmless-commands";
import { isNamedLikeRead } from "./harmless-names";
import { type AnalysedCall, hostOf } from "./match";
import { absolutePath, looksSecret, pathWithin, toPosix } from "./paths";
import { formatRule, parseRule } from "./rule";

export interface Suggestion {
  /** Together they spare every one of the calls its prompt. Empty when no safe rule does. */
  rules: string[];
  /** Why there is no rule, or no wider one. */
  note: string | null;
}

const MAX_RULES = 5;

const SECRET_FILE = /(^|[/=@])\.(env|ssh|aws|gnupg|netrc|npmrc)\b|\.(pem|key)$/;
const SENSITIVE_PATH = /(^|\/)(\.[^/]+|package\.json|Makefile|[^/]*\.sh)(\/|$)/;
const SYSTEM_PATH = /^\/(etc|proc|sys|dev|boot|usr|var|s?bin|lib\d*)(\/|$)/;

/** The narrowest allow rules that cover calls of one tool and shape. */
export function suggestRules(calls: readonly AnalysedCall[]): Suggestion {
  const [first] = calls;
  if (!first) return none("These calls are in sessions that you cannot read.");
  const suggestion = first.line ? forCommands(calls) : first.files[0] ? forFiles(calls) : forOtherTool(first);
  if (suggestion.rules.length > MAX_RULES)
    return none("The calls differ too much for a narrow rule, and a wide one is not safe.");
  if (suggestion.rules.length === 0) return suggestion;
  if (suggestion.rules.some((rule) => rule.replaceAll("\\", "").includes(MASK)))
    return none("Part of it was masked as a secret, so a rule made from the record would match nothing.");
  return calls.every((call) => covers(suggestion.rules, call))
    ? suggestion
    : none("No narrow rule covers these calls.");
}

export function covers(allowRules: string[], call: AnalysedCall): boolean | null {
  const rules = allowRules.flatMap((text) => parseRule(text, "allow", call.projectDir) ?? []);
  return approves(rules, call);
}

const none = (note: string): Suggestion => ({ rules: [], note });
const distinct = <T>(items: T[]): T[] => [...new Set(items)];

function runsOutsideScript(call: AnalysedCall): boolean {
  const words = call.line?.commands.flatMap((part) => part.words) ?? [];
  return words.some(
    ({ value }) => value.endsWith(".sh") && pathWithin(call.projectDir, absolutePath(value, call)) === null,
  );
}

function forCommands(calls: readonly AnalysedCall[]): Suggestion {
  if (calls.some(({ line }) => line?.opaque || line?.expands))
    return none("What it runs depends on a variable or a nested command.");
  const parts = calls.flatMap(({ line }) => line?.commands ?? []).filter((part) => !isReadOnly(part));
  if (parts.length === 0) return none("It asks because of the files it reaches, which a command rule does not change.");
  const commands = parts.flatMap((part) => harmlessCommand(part) ?? []);
  if (commands.length < parts.length)
    return none("Only commands that are known to be harmless get a rule, such as tests, builds and linters.");
  if (parts.some((part) => part.words.some(({ value }) => SECRET_FILE.test(value))))
    return none("It names a file that holds secrets, so it should keep asking.");
  if (calls.some(runsOutsideScript)) return none("Only the project's own scripts count as harmless by their name.");
  const specifiers = [...groupBy(commands, ({ head }) => head.join(" ")).values()].flatMap(specifiersOf);
  if (specifiers.some((text) => text.replace(/ \*$/, "").includes("*")))
    return none("It contains *, which a rule would read as a wildcard.");
  return {
    rules: specifiers.map((text) => formatRule("Bash", text)).sort(),
    note: specifiers.some((text) => text.endsWith(" *")) ? "The * also allows any other arguments." : null,
  };
}

/** Word for word, unless the arguments vary and the command stays harmless with others: then what all begin with. */
function specifiersOf(commands: Some<HarmlessCommand>): string[] {
  const [{ words, head, takesAny, alwaysVaries }] = commands;
  const texts = distinct(commands.map(({ text }) => text));
  const varies = alwaysVaries || texts.length > 1 || texts.join().includes("*");
  if (!takesAny || !varies) return texts;
  const isShared = (word: string, at: number) =>
    !/["'*]/.test(word) && commands.every((command) => command.words[at] === word);
  const end = words.findIndex((word, at) => at >= head.length && !isShared(word, at));
  return [`${words.slice(0, end < 0 ? undefined : end).join(" ")} *`];
}

/** A rule for a folder that Grep or Glob searched covers all that is in it. */
function reachesTooFar({ files, projectDir, homeDir }: AnalysedCall): boolean {
  return files.some(
    ({ path }) =>
      [projectDir, homeDir].some((dir) => pathWithin(path, toPosix(dir)) !== null) ||
      (SYSTEM_PATH.test(path) && pathWithin(projectDir, path) === null),
  );
}

function forFiles(calls: readonly AnalysedCall[]): Suggestion {
  if (calls.some(reachesTooFar)) return none("The system's files, and a whole home folder, should keep asking.");
  const files = calls.flatMap((call) =>
    call.files.map((file) => ({ ...file, inProject: pathWithin(call.projectDir, file.path) })),
  );
  if (
    files
      .map(({ path, inProject }) => `/${inProject ?? path}`)
      .some((path) => SENSITIVE_PATH.test(path) || looksSecret(path))
  ) {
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
  const specifier = host ? `domain:${host}` : tool === "Agent" ? target.name : undefined;
  if (specifier && !specifier.includes("*")) return { rules: [formatRule(tool, specifier)], note: null };
  // An MCP rule cannot look at arguments, so it is offered only for a tool that is named like a read.
  if ((isNamedLikeRead(tool) && !tool.includes("*")) || tool === "WebSearch")
    return { rules: [tool], note: "Covers every call of this tool." };
  return none("A rule would allow every call of this tool, whatever its input.");
}
