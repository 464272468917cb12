import { wordList } from "@/lib/common/lists";
import { absolutePath } from "./paths";
import { type Call, EDIT_TOOLS } from "./rule";
import { isFlag, programOf, type ShellLine } from "./shell";
import { argvOf } from "./wrappers";

/** Where a command's relative paths start. */
type Place = Pick<Call, "cwd" | "homeDir">;

const placeAfter = ([program, dir]: string[], place: Place): Place =>
  program === "cd" && dir ? { cwd: absolutePath(dir, place), homeDir: place.homeDir } : place;

export interface FileAccess {
  path: string;
  writes: boolean;
}

const READERS = new Set(
  wordList(`
  cat head tail ls find cd wc sort uniq cut paste column tr file stat diff strings hexdump od base64 nl tac sha256sum
  md5sum`),
);
/** Their first operand is a pattern or a program. */
const SEARCHERS = new Set(wordList("grep rg sed awk jq"));
const WRITERS = new Set(wordList("rm rmdir touch mkdir tee"));

/** The files that Claude Code checks against `Read` and `Edit` rules for this call, as absolute paths. */
export function filesOf(call: Call, line: ShellLine | null): FileAccess[] {
  const { path } = call.target;
  if (!line) return path ? [{ path: absolutePath(path, call), writes: EDIT_TOOLS.includes(call.tool) }] : [];
  const commands = line.commands.map((part) => argvOf(part, "all"));
  // After a `cd`, a relative path is checked against both folders.
  const moved = commands.reduce<Place>((place, words) => placeAfter(words, place), call);
  const dirs = [...new Set([call.cwd, moved.cwd])];
  return [...line.redirects, ...commands.flatMap(operandsOf)].flatMap((file) =>
    dirs.map((cwd) => ({ ...file, path: absolutePath(file.path, { ...call, cwd }) })),
  );
}

function operandsOf([name, ...args]: string[]): FileAccess[] {
  const program = programOf(name);
  const operands = args.filter((arg) => !isFlag(arg));
  const as = (writes: boolean, paths: string[]) => paths.map((path) => ({ path, writes }));
  if (program === "sed" && args.some((arg) => /^(-[a-zA-Z]*i|--in-place)/.test(arg)))
    return as(true, operands.slice(1));
  if (program === "cp") return [...as(false, operands.slice(0, -1)), ...as(true, operands.slice(-1))];
  if (program === "mv") return [...as(false, operands.slice(0, -1)), ...as(true, operands)];
  if (SEARCHERS.has(program) || (program === "git" && operands[0] === "diff")) return as(false, operands.slice(1));
  if (WRITERS.has(program)) return as(true, operands);
  return READERS.has(program) ? as(false, operands) : [];
}
