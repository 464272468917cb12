import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";

export interface ShellWord {
  /** As typed. */
  text: string;
  /** With its quoting removed. */
  value: string;
}

export interface SimpleCommand {
  /** Leading assignments included, redirections left out. */
  words: ShellWord[];
  /** `words` with the spacing that was typed. */
  text: string;
}

export interface ShellLine {
  /** In source order, those inside loops, groups and substitutions included. */
  commands: SimpleCommand[];
  redirects: { path: string; writes: boolean }[];
  /** Holds syntax that Claude Code lets no prefix rule approve. */
  opaque: boolean;
  expands: boolean;
  unparsed?: true;
}

/** Claude Code does not analyse longer commands either. */
const MAX_ANALYSED_LENGTH = 10_000;
const OPAQUE = new Set(["CommandExpansion", "ProcessSubstitution", "Subshell", "BraceGroup", "Function", "Coproc"]);
const EXPANDING = new Set(["CommandExpansion", "SimpleExpansion", "ParameterExpansion"]);

/** The way in which Claude writes a commit's message. Claude Code takes it for plain text. */
const COMMIT_MESSAGE = /(\bgit commit [^\n"]{0,200}m )"\$\(cat <<'(\w+)'\n(?:(?!\2\n)[^\n]*\n)*\2\n\s*\)"/g;

export function parseShell(command: string): ShellLine {
  const source = command.slice(0, MAX_ANALYSED_LENGTH).replace(COMMIT_MESSAGE, '$1"message"');
  const line: ShellLine = { commands: [], redirects: [], opaque: command.length > MAX_ANALYSED_LENGTH, expands: false };
  // A stack in place of recursion, since nesting is as deep as the command makes it.
  const stack: [SyntaxNode, string][] = [[parse(source), source]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, outer] = next;
    const text = node.type === "Script" ? (node.source ?? outer) : outer;
    note(node, text, line);
    const children: [SyntaxNode, string][] = [];
    forEachChild(node, (child) => children.push([child, text]));
    stack.push(...children.reverse());
  }
  return line;
}

function note(node: SyntaxNode, source: string, line: ShellLine): void {
  if (node.type === "Script" && node.errors?.length) line.unparsed = true;
  line.opaque ||= line.unparsed ?? isOpaque(node);
  line.expands ||= EXPANDING.has(node.type);
  if (node.type === "Command" && node.name) line.commands.push(simpleCommand(node, source));
  if (node.type === "Redirect" && node.target && !/^(\d+|-|\/dev\/null)$/.test(node.target.value)) {
    line.redirects.push({ path: node.target.value, writes: node.operator.includes(">") });
  }
}

function isOpaque(node: SyntaxNode): boolean {
  if (node.type === "Statement") return Boolean(node.background);
  // In zsh, such a word is the path of a program.
  if (node.type === "Word") return node.text.startsWith("=");
  if (node.type === "HereDoc") return !node.delimiter?.quoted;
  return OPAQUE.has(node.type);
}

function simpleCommand(node: Command, source: string): SimpleCommand {
  const assignments = node.prefix.filter((part) => part.type === "Assignment");
  const parts = [...assignments, ...(node.name ? [node.name] : []), ...node.args];
  const gapBefore = (index: number) => {
    const gap = source.slice(parts[index - 1]?.end, parts[index]?.pos);
    return index === 0 ? "" : gap.trim() ? " " : gap;
  };
  return {
    words: parts.map((part) => ({ text: part.text, value: part.type === "Word" ? part.value : part.text })),
    text: parts.map((part, index) => gapBefore(index) + part.text).join(""),
  };
}

export const valuesOf = (words: readonly ShellWord[]): string[] => words.map((word) => word.value);
export const programOf = (path = ""): string => path.slice(path.lastIndexOf("/") + 1);

export const isFlag = (word: string): boolean => word.startsWith("-");
