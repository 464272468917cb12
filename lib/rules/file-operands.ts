import { posix } from "node:path";
import { wordList } from "@/lib/common/lists";
import { isFlag, programOf } from "./shell";

export interface Operand {
  path: string;
  reads: boolean;
  writes: boolean;
  /** Claude Code may or may not check this file, as when it follows from a wildcard. */
  unsure?: boolean;
}

/** Claude Code takes each of their words that is no flag for a file, even the 2 of `head -n 2`. */
const READERS = new Set(
  wordList(`
  cat head tail ls cd wc sort uniq cut paste column file stat diff cmp strings hexdump od base64 nl tac rev sha1sum
  sha256sum md5sum`),
);
const WRITERS = new Set(wordList("rm rmdir touch mkdir tee"));

const GREP_FLAGS = "-A -B -C -m -e -f --regexp --file --max-count --context --after-context --before-context";
/** Their first operand is a pattern or a program, unless a flag gives that. These flags take the next word. */
const SEARCHERS = new Map([
  ["grep", wordList(`${GREP_FLAGS} --include --exclude --exclude-dir`)],
  ["rg", wordList(`${GREP_FLAGS} -g -t -T -r --glob --type --type-not --replace --max-depth`)],
  ["sed", wordList("-e -f --expression --file")],
  ["awk", wordList("-F -v -f")],
  ["jq", wordList("-f --indent")],
]);

function split(args: string[], valued: string[] = []) {
  const operands: string[] = [];
  const values = new Map<string, string>();
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? "";
    if (arg === "--") return { operands: [...operands, ...args.slice(at + 1)], values };
    if (valued.includes(arg)) values.set(arg, args[++at] ?? "");
    else if (!isFlag(arg)) operands.push(arg);
  }
  return { operands, values };
}

const used = (reads: boolean, writes: boolean) => (paths: string[]) => paths.map((path) => ({ path, reads, writes }));
const [read, written, changed] = [used(true, false), used(false, true), used(true, true)];
export const unsure = (file: Operand): Operand => ({ ...file, unsure: true });
const orHere = (paths: string[]) => (paths.length > 0 ? paths : ["."]);

function searched(program: string, args: string[]): Operand[] {
  const { operands, values } = split(args, SEARCHERS.get(program));
  const script = values.get("-f") ?? values.get("--file");
  const hasPattern = script !== undefined || ["-e", "--regexp", "--expression"].some((flag) => values.has(flag));
  const files = hasPattern ? operands : operands.slice(1);
  if (program === "sed" && args.some((arg) => /^(-[a-zA-Z]*i|--in-place)/.test(arg))) return changed(files);
  // A script that Claude Code does not know to be harmless counts as an edit.
  if (program === "sed" && !args.includes("-n")) return [...read(files), ...written(files).map(unsure)];
  const recurses =
    program === "rg" || (program === "grep" && args.some((arg) => /^(-[a-zA-Z]*r|--recursive)/i.test(arg)));
  return read([...(recurses ? orHere(files) : files), ...(script === undefined ? [] : [script])]);
}

/** The folders that it searches, and the files that its tests compare with. A name to look for is not read. */
function found(args: string[]): Operand[] {
  const end = args.findIndex((arg) => /^(-..|[(!])/.test(arg));
  const roots = (end < 0 ? args : args.slice(0, end)).filter((arg) => !isFlag(arg));
  const compared = args.filter((_, at) => /^-([ac]?newer|samefile|i?path|i?wholename)$/.test(args[at - 1] ?? ""));
  return read([...orHere(roots), ...compared]);
}

/** Only Claude Code can see whether the target is a folder, which it then checks for reading too. */
function copied(program: string, args: string[]): Operand[] {
  const { operands, values } = split(args, ["-t"]);
  const folder = values.get("-t");
  const target = folder ?? operands.pop();
  if (target === undefined) return [];
  // It holds some sources of a copy to the rules for changes too.
  const sources = program === "mv" ? changed(operands) : [...read(operands), ...written(operands).map(unsure)];
  const inside = operands.map((source) => `${target}/${posix.basename(source)}`);
  return [...sources, ...(folder ? changed : written)([target]), ...changed(inside).map(unsure)];
}

/** The files of a command that Claude Code checks against `Read` and `Edit` rules, as they are typed. */
export function operandsOf([name, ...args]: string[]): Operand[] {
  const program = programOf(name);
  if (program === "find") return found(args);
  if (SEARCHERS.has(program)) return searched(program, args);
  const { operands } = split(args);
  if (program === "git" && args[0] === "diff") return read(operands.slice(1));
  if (program === "git" && args[0] === "grep") return read(operands.slice(2)).map(unsure);
  if (program === "cp" || program === "mv") return copied(program, args);
  if (WRITERS.has(program)) return written(operands);
  return READERS.has(program) ? read(program === "ls" ? orHere(operands) : operands) : [];
}
