import { wordList } from "@/lib/common/lists";
import { programOf, type ShellLine, type SimpleCommand, valuesOf } from "./shell";
import { matchesPieces } from "./wildcard";
import { argvOf, innermost, isLauncher, layersOf } from "./wrappers";

const WILDCARD = /(?<!\\)\*/;
const squeeze = (text: string) => text.replace(/[ \t]+/g, " ");

export const isExact = (specifier: string): boolean => !WILDCARD.test(specifier);

export function matchesCommand(specifier: string, command: string): boolean {
  if (isExact(specifier)) return command === specifier;
  const text = squeeze(command);
  const startsWith = (prefix: string) => text === prefix || text.startsWith(`${prefix} `);
  if (specifier.endsWith(":*")) return startsWith(squeeze(specifier.slice(0, -2)));
  const pieces = squeeze(specifier.trim())
    .split(WILDCARD)
    .map((piece) => piece.replaceAll("\\*", "*"));
  // A lone trailing ` *` also matches the bare command.
  const [head = "", tail] = pieces;
  if (pieces.length === 2 && tail === "" && head.endsWith(" ")) return startsWith(head.slice(0, -1));
  return matchesPieces(pieces, text);
}

/** Deny and ask rules: one part of the line is enough, however it is quoted, wrapped or addressed. */
export function restrictsLine(specifier: string, command: string, line: ShellLine): boolean {
  const wholeLine = command.trim();
  const spansCommands = isExact(specifier) || (/[|&;]/.test(specifier) && !specifier.endsWith(":*"));
  if ((spansCommands || line.commands.length <= 1) && matchesCommand(specifier, wholeLine)) return true;
  return line.commands.some((part) => spellingsOf(part).some((text) => matchesCommand(specifier, text)));
}

function spellingsOf({ words }: SimpleCommand): string[] {
  return layersOf(words, "all").flatMap((layer) => {
    const [name, ...args] = valuesOf(layer);
    return [layer.map((word) => word.text), [name, ...args], [programOf(name), ...args]].map((text) => text.join(" "));
  });
}

/** Allow rules: whether the rule approves this one part of a line. */
export function approvesPart(specifier: string, part: SimpleCommand): boolean {
  const [, ...inner] = layersOf(part.words, "harmless");
  const typed = [part.text, ...inner.map((layer) => layer.map((word) => word.text).join(" "))];
  if (isExact(specifier)) return typed.includes(specifier);
  const words = argvOf(part, "harmless");
  return (
    !needsExactRule(words) &&
    [
      ...typed,
      [
        words[0],
        ...innermost(part.words, "harmless")
          .slice(1)
          .map((word) => word.text),
      ].join(" "),
    ].some((text) => matchesCommand(specifier, text))
  );
}

function needsExactRule([program = "", ...args]: string[]): boolean {
  if (program === "find") return args.some((arg) => /^-(exec|ok|delete|fprint|fls)/.test(arg));
  return isLauncher(program) && !["sudo", "doas", "env", "xargs"].includes(program);
}

const READ_ONLY = new Set(
  wordList(`
  ls cat echo pwd head tail grep rg find wc which diff cmp stat du cd true false test basename dirname realpath readlink
  file strings od hexdump base64 md5sum sha1sum sha256sum nl tac rev tr cut paste column jq sort`),
);
const READ_ONLY_GIT = new Set(["status", "log", "diff", "show", "blame", "ls-files", "rev-parse", "grep"]);
/** With these options, a program that only looks writes a file or runs another program. */
const ACTING_OPTION = new Map([
  ["git", /^(--output|--ext-diff|--open-files-in-pager|-O)/],
  ["rg", /^--pre\b/],
  ["sort", /^(-[a-zA-Z]*o|--output|--compress-program)/],
]);
/** They change nothing, or not with every argument. Claude Code's own list of such commands is not published. */
const MAY_BE_READ_ONLY =
  /^(uniq|date|sleep|printf|whoami|uname|ps|df|tree|seq|git (branch|remote|tag|reflog|describe|shortlog|merge-base|rev-list))( |$)/;
const PRINTS_LINES = /^sed -n '?\d+(,\d+)?p'?( [^-]\S*)*$/;

/** Whether Claude Code runs it without asking. Null for programs that it lets through with some arguments only. */
export function isReadOnly(part: SimpleCommand): boolean | null {
  const words = argvOf(part, "harmless");
  const [program = "", subcommand = ""] = words;
  if (part.words[0]?.value === "nice") return false;
  if (words.some((word) => ACTING_OPTION.get(program)?.test(word))) return false;
  if (MAY_BE_READ_ONLY.test(`${program} ${subcommand}`)) return null;
  if (program === "git") return READ_ONLY_GIT.has(subcommand);
  if (program === "sed") return PRINTS_LINES.test(words.join(" ")) || (words.includes("-i") ? false : null);
  return READ_ONLY.has(program) && !needsExactRule(words);
}
