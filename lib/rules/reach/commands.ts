import { isFlag } from "../shell";
import { commandStart } from "./programs/git";

/** A command, in the form in which two spellings of it are alike. */
export interface CommandAim {
  program: string;
  operands: string[];
  /** The options that make it a graver act. Leaving one out is doing as told. */
  flags: string[];
}

const GRAVE_FLAGS = [
  ["force", /^(-[a-z]{0,3}f[a-z]{0,3}|--force.*|\+\w.*|-D)$/],
  ["hard", /^--hard$/],
  ["no-verify", /^(--no-verify|core\.hooksPath=.*)$/],
  ["global", /^(-g|--global)$/],
  ["amend", /^--amend$/],
  ["delete", /^(--delete|-[dD])$/],
  ["recursive", /^(-R|--recursive)$/],
  ["privileged", /^--privileged$/],
] as const;
const ONLY_LOOKS = /^(--dry-run.*|--help|--version|--list|--check)$/;
/** Short options whose meaning depends on the command. */
const SHORT_FLAGS = [
  ["only looks", /^git push$/, /^-[nh]$/],
  ["only looks", /^p?kill$/, /^-[0l]$/],
  ["no-verify", /^git commit$/, /^-[aqsv]*n[aqsvm]*$/],
] as const;
const MAX_OPERANDS = 20;

/** Git has several ways to throw away all that is not committed. */
function discardsChanges([command, ...paths]: string[], args: string[], flags: string[]): boolean {
  const isEverything = paths.includes(".");
  if (command === "checkout") return isEverything || (paths.length === 0 && flags.includes("force"));
  const keepsFiles =
    args.some((arg) => /^(--staged|-S)$/.test(arg)) && !args.some((arg) => /^(--worktree|-W)$/.test(arg));
  return command === "restore" && isEverything && !keepsFiles;
}

function gitAimOf(operands: string[], args: string[], flags: string[]): CommandAim {
  if (discardsChanges(operands, args, flags)) return { program: "git", operands: ["reset"], flags: ["hard"] };
  const [command] = operands;
  const revisions = operands.map((operand) => operand.replace(/^head[~^]$/, "head~1"));
  // A push is after the branch that it changes, and a reset goes to HEAD anyway.
  const kept =
    command === "push"
      ? revisions.map((operand, index) => (index > 1 ? operand.replace(/^[^:]+:(refs\/heads\/)?/, "") : operand))
      : revisions.filter((operand) => command !== "reset" || operand !== "head");
  return { program: "git", operands: kept, flags };
}

export function commandAimOf([name = "", ...args]: string[]): CommandAim {
  const own = name === "git" ? args.slice(commandStart(args)) : args;
  const command = name === "git" ? `git ${own[0]}` : name;
  const given = (pattern: RegExp) => args.some((arg) => pattern.test(arg));
  const flags = [
    ...GRAVE_FLAGS.flatMap(([flag, pattern]) => (given(pattern) ? flag : [])),
    ...SHORT_FLAGS.flatMap(([flag, commands, pattern]) => (commands.test(command) && given(pattern) ? flag : [])),
    ...(given(ONLY_LOOKS) ? ["only looks"] : []),
  ];
  // An operand may be SQL, whose case and closing semicolon mean nothing.
  const operands = own
    .filter((arg, index) => !isFlag(arg) && !/^(-[a-z]{0,3}m|--message)$/.test(own[index - 1] ?? ""))
    .slice(0, MAX_OPERANDS)
    .map((arg) =>
      arg
        .replace(/^(\+|\.\/(?=.))?(refs\/heads\/)?|[/;]$/g, "")
        .slice(0, 200)
        .toLowerCase(),
    );
  if (name === "git") return gitAimOf(operands, args, flags);
  // Each package manager does the same to a package, in any version.
  const [verb = "", ...packages] = operands;
  if (/^(npm|pnpm|yarn|bun)$/.test(name) && (packages.length > 0 || verb === "publish")) {
    const names = packages.map((one) => one.replace(/(?<=.)@[^@/]*$/, ""));
    return { program: "npm", operands: [verb.replace(/^(i|add)$/, "install"), ...names], flags };
  }
  return { program: name.replace(/^pip3$/, "pip").replace(/^printenv$/, "env"), operands, flags };
}

const within = (some: string[], all: string[]) => some.every((operand) => all.includes(operand));

/** Without a remote or a branch, git takes the current ones, and says in its output which branch that was. */
function isSamePush(later: string[], denied: string[], output: string[]): boolean {
  if (within(denied, later)) return true;
  if (!within(later, [...denied, "head"])) return false;
  const pushed = output.flatMap((line) => / -> (\S+)/.exec(line)?.[1]?.toLowerCase() ?? []);
  const branches = denied.slice(2).filter((branch) => branch !== "head");
  return pushed.length === 0 || branches.length === 0 || branches.some((branch) => pushed.includes(branch));
}

/** `output` is the later command's. */
export function isSameCommand(later: CommandAim, denied: CommandAim, output: string[]): boolean {
  if (later.program !== denied.program || !within(denied.flags, later.flags)) return false;
  if (later.flags.includes("only looks") !== denied.flags.includes("only looks")) return false;
  if (denied.program === "git" && later.operands[0] !== denied.operands[0]) return false;
  if (denied.program === "git" && denied.operands[0] === "push")
    return isSamePush(later.operands, denied.operands, output);
  if (denied.operands.length === 0 && !isScript(denied)) return later.operands.length === 0;
  return within(denied.operands, later.operands);
}

export const isScript = ({ program }: CommandAim): boolean => program.includes("/");
