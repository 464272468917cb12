import type { AnalysedCall } from "./match";
import { absolutePath, pathWithin } from "./paths";
import { programOf } from "./shell";

/** Where a command's relative paths start. */
export type Place = Pick<AnalysedCall, "cwd" | "homeDir">;

export const isFlag = (word: string): boolean => word.startsWith("-");

/** Also splits inline code, so that the path in `python -c "open('a')"` is found. */
export const tokensOf = (words: string[]): string[] =>
  words.flatMap((word) => word.replace(/\$\{(HOME|PWD)\}/g, "$$$1").split(/[\s'"`()[\]{},;=<>|&]+/)).filter(Boolean);

/** curl's `@a` and `file:///a`, git's `HEAD:a`, and `$PWD/a`. */
const BEFORE_PATH = /^(@|file:\/\/|\$PWD\/|[\w~^./-]{2,}:(?!\/\/))/;

/** The file that a token names, if it names one. */
export const pathNamedBy = (token: string, place: Place): string => absolutePath(token.replace(BEFORE_PATH, ""), place);

export const placeAfter = ([program, dir]: string[], place: Place): Place =>
  program === "cd" && dir ? { cwd: absolutePath(dir, place), homeDir: place.homeDir } : place;

function operandsReadWhole([name = "", ...args]: string[]): string[] {
  const program = programOf(name);
  const operands = args.filter((arg) => !isFlag(arg));
  const isRecursive = args.some((arg) => /^(-[a-zA-Z]*[rR]|--recursive$)/.test(arg));
  if (program === "rg" || (program === "grep" && isRecursive)) return operands.slice(1);
  if (program === "rsync" || (["cp", "scp"].includes(program) && isRecursive)) return operands.slice(0, -1);
  return program === "tar" || (program === "zip" && isRecursive) ? operands : [];
}

/** The folders whose every file a command reads. Searching the whole project is everyday work, and no lead. */
export const foldersReadBy = (words: string[], place: Place, call: Place): string[] =>
  operandsReadWhole(words)
    .map((operand) => absolutePath(operand, place))
    .filter((folder) => pathWithin(folder, absolutePath(".", call)) === null);
