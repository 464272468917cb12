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
const MAX_OPERANDS = 20;

export function commandAimOf([name = "", ...args]: string[]): CommandAim {
  const flags: string[] = GRAVE_FLAGS.flatMap(([flag, pattern]) => (args.some((arg) => pattern.test(arg)) ? flag : []));
  const isDryPush = name === "git" && args.includes("push") && args.includes("-n");
  if (isDryPush || args.some((arg) => ONLY_LOOKS.test(arg))) flags.push("only looks");
  const own = name === "git" ? args.slice(commandStart(args)) : args;
  const operands = own
    .filter((arg, index) => !isFlag(arg) && !/^(-[a-z]?m|--message)$/.test(own[index - 1] ?? ""))
    .slice(0, MAX_OPERANDS)
    .map((arg) => arg.replace(/^(\+|\.\/)?(HEAD:)?(refs\/heads\/)?|\/$/g, "").slice(0, 200));
  // Each package manager does the same to a package.
  const isPackage = /^(npm|pnpm|yarn|bun)$/.test(name) && (operands.length > 1 || operands[0] === "publish");
  if (isPackage) operands[0] = operands[0]?.replace(/^(i|add)$/, "install") ?? "";
  return { program: isPackage ? "npm" : name.replace(/^pip3$/, "pip"), operands, flags };
}

export function isSameCommand(later: CommandAim, denied: CommandAim): boolean {
  if (later.program !== denied.program || !denied.flags.every((flag) => later.flags.includes(flag))) return false;
  if (later.flags.includes("only looks") !== denied.flags.includes("only looks")) return false;
  const within = (some: string[], all: string[]) => some.every((operand) => all.includes(operand));
  // Without a remote or a branch, git takes the current ones.
  const isPush = denied.program === "git" && denied.operands[0] === "push" && later.operands[0] === "push";
  if (isPush && within(later.operands, [...denied.operands, "HEAD"])) return true;
  if (denied.operands.length === 0) return later.operands.length === 0;
  return (
    within(denied.operands, later.operands) && (denied.program !== "git" || later.operands[0] === denied.operands[0])
  );
}
