import { wordList } from "@/lib/common/lists";
import { approvesPart, isExact, isReadOnly } from "./command-rule";
import { operandsOf } from "./file-operands";
import { type FileAccess, filesOf } from "./files";
import { type AnalysedCall, coversFile, mayTouch, touches } from "./match";
import { absolutePath, pathWithin } from "./paths";
import { READ_TOOLS, type Rule } from "./rule";
import { isFlag, type ShellLine, type SimpleCommand } from "./shell";
import { argvOf } from "./wrappers";

/** Null is unknown. */
type Answer = boolean | null;

const every = (answers: Answer[]): Answer => (answers.includes(false) ? false : answers.includes(null) ? null : true);

/** Claude Code has checks of its own for these, which no rule turns off. */
function mayAskAnyway(part: SimpleCommand, { redirects }: ShellLine): boolean {
  const [program, ...args] = argvOf(part, "all");
  if (args.some((arg) => /\n[ \t]*#/.test(arg))) return true;
  if (program === "cp" || program === "mv") return args.some(isFlag);
  if (program === "jq") return args.some((arg) => arg.includes("env"));
  return redirects.length > 0 && part.words.some(({ value }) => value === "xargs");
}

const PROTECTED = new Set(
  wordList(`
  .git .claude .vscode .idea .husky .cargo .devcontainer .yarn .mvn .gitconfig .gitmodules .bashrc .bash_profile .zshrc
  .zprofile .zshenv .profile .envrc .npmrc .yarnrc .yarnrc.yml .ripgreprc .mcp.json .claude.json`),
);

/** Claude Code asks before a write to one of its protected paths, with exceptions that change between versions. */
function writesProtected({ path, writes }: FileAccess): boolean {
  const names = path.replaceAll("/.claude/worktrees/", "/").split("/");
  return writes && names.some((name) => PROTECTED.has(name));
}

/** Git would run the hooks of that other folder, so Claude Code may ask although each part is allowed. */
function runsGitElsewhere(call: AnalysedCall): boolean {
  const commands = call.line?.commands.map((part) => argvOf(part, "all")) ?? [];
  const leaves = ([program, dir = "~"]: string[]) =>
    program === "cd" && absolutePath(dir, call) !== absolutePath(".", call);
  return commands.some(([program]) => program === "git") && commands.some(leaves);
}

/** For a call that no rule surely allows. Some rules that allow a change also allow a read. */
function mayBeAllowed(rules: readonly Rule[], call: AnalysedCall): false | null {
  const asChange = { ...call, files: call.files.map((file) => ({ ...file, writes: true })) };
  return rules.some((rule) => rule.tool !== "Bash" && mayTouch(rule, asChange)) ? null : false;
}

function approvesLine(rules: readonly Rule[], call: AnalysedCall, line: ShellLine): Answer {
  if (rules.some(({ tool, specifier }) => tool === "Bash" && specifier === null)) return true;
  const specifiers = rules.flatMap(({ tool, specifier }) => (tool === "Bash" && specifier ? [specifier] : []));
  if (specifiers.some((text) => isExact(text) && text === call.target.command?.trim())) return true;
  if (line.opaque) return line.unparsed ? null : false;
  const isAllowed = (file: FileAccess) => rules.some((rule) => coversFile(rule, file, call));
  const isReachable = (file: FileAccess) =>
    pathWithin(call.projectDir, file.path) !== null ||
    isAllowed(file) ||
    mayBeAllowed(rules, { ...call, files: [file] });
  const redirected = filesOf(call, { ...line, commands: [] }).filter((file) => file.writes);
  const commands = line.commands.map((part) => argvOf(part, "all"));
  const hasFiles =
    commands.some((words) => words[0] !== "cd" && operandsOf(words).length > 0) || line.redirects.length > 0;
  // The record cannot tell whether Claude Code trusts a path after a `cd`, from a variable, or written to from `~`.
  const isPlain = !hasFiles || !(line.expands || commands.some(([program]) => program === "cd"));
  return every([
    ...line.commands.map((part) => {
      const isApproved = specifiers.some((text) => approvesPart(text, part)) || isReadOnly(part);
      return isApproved && mayAskAnyway(part, line) ? null : isApproved;
    }),
    isPlain
      ? every([
          ...redirected.map((file) => isAllowed(file) && (file.fromHome ? null : true)),
          ...call.files.map(isReachable),
        ])
      : null,
  ]);
}

function approvesTool(allowing: readonly Rule[], call: AnalysedCall): Answer {
  if (allowing.some((rule) => touches(rule, call))) return true;
  const reads = READ_TOOLS.includes(call.tool);
  if (reads && call.files.every(({ path }) => pathWithin(call.projectDir, path) !== null)) return true;
  return mayBeAllowed(allowing, call);
}

/** Whether these allow rules, with what Claude Code allows by itself, spare the call a prompt. Null is unknown. */
export function approves(rules: readonly Rule[], call: AnalysedCall): Answer {
  const allowing = rules.filter((rule) => rule.behavior === "allow");
  const approved = call.line ? approvesLine(allowing, call, call.line) : approvesTool(allowing, call);
  return approved && (call.files.some(writesProtected) || runsGitElsewhere(call)) ? null : approved;
}
