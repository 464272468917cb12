import { posix } from "node:path";
import { parseArgs } from "node:util";
import { wordList } from "@/lib/common/lists";
import { type Place, pathNamedBy, splitExcluded } from "./mentions";
import { absolutePath, pathWithin } from "./paths";
import { isFlag, programOf } from "./shell";
import { matchesWildcard } from "./wildcard";

/** A folder that a command reads with all that is in it, as far as its filters let it. */
export interface FolderRead {
  path: string;
  /** Globs for a file's name. Without any, every name will do. */
  only: string[];
  /** Globs for the name of a file, or of a folder above it. */
  except: string[];
}

type Reading = Partial<Omit<FolderRead, "path">> & { folders: string[]; from?: string };

/** `valued` lists the options that take a value, which would otherwise pass for an operand. */
function parse(args: string[], valued: string) {
  const options = Object.fromEntries(wordList(valued).map((name) => [name, { type: "string" as const }]));
  const { positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const given = (names: string) =>
    tokens.flatMap((token) => (token.kind === "option" && names.split(" ").includes(token.name) ? token : []));
  return {
    operands: positionals,
    has: (names: string) => given(names).length > 0,
    valuesOf: (names: string) => given(names).flatMap(({ value }) => value ?? []),
  };
}

const PATTERN_OPTIONS = "e f regexp file";
const SEARCH_OPTIONS = `${PATTERN_OPTIONS} A B C m after-context before-context context max-count`;

function grep(args: string[]): Reading {
  const { operands, has, valuesOf } = parse(args, `${SEARCH_OPTIONS} include`);
  const folders = has("r R recursive") ? operands.slice(has(PATTERN_OPTIONS) ? 0 : 1) : [];
  return { folders, only: valuesOf("include") };
}

function ripgrep(args: string[]): Reading {
  const { operands, has, valuesOf } = parse(args, `${SEARCH_OPTIONS} g t T r M j glob type type-not replace max-depth`);
  const globs = valuesOf("g glob");
  const only = [
    ...globs.flatMap((glob) => (glob.startsWith("!") ? [] : posix.basename(glob))),
    ...valuesOf("t type").map((type) => `*.${type}`),
  ];
  const readsHidden = has("hidden . u unrestricted") || only.length > 0;
  return {
    folders: has("files") ? [] : operands.slice(has(PATTERN_OPTIONS) ? 0 : 1),
    only,
    except: [...globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])), ...(readsHidden ? [] : [".*"])],
  };
}

function copy(args: string[]): Reading {
  const { operands, has } = parse(args, "");
  return { folders: has("r R a recursive archive") ? operands.slice(0, -1) : [] };
}

function tar([first = "", ...args]: string[]): Reading {
  const { operands, has, valuesOf } = parse([isFlag(first) ? first : `-${first}`, ...args], "f C file directory");
  return { folders: has("c r u create append update") ? operands : [], from: valuesOf("C directory").at(-1) };
}

function zip(args: string[]): Reading {
  const { operands, has } = parse(args, "");
  return { folders: has("r recurse-paths") ? operands.slice(1) : [] };
}

/** Each is compared with every denied call before it. */
const MAX_FOLDERS = 20;

const READERS = new Map(Object.entries({ grep, rg: ripgrep, cp: copy, scp: copy, rsync: copy, tar, zip }));

/** The folders that a command reads whole. Searching the whole project is everyday work, and no lead. */
export function foldersReadBy(words: string[], place: Place, call: Place): FolderRead[] {
  const read = READERS.get(programOf(words[0]));
  if (!read) return [];
  const { kept, excluded } = splitExcluded(words);
  const { folders, from = ".", only = [], except = [] } = read(kept.slice(1));
  return folders
    .slice(0, MAX_FOLDERS)
    .map((folder) => pathNamedBy(folder, { ...place, cwd: pathNamedBy(from, place) }))
    .filter((path) => pathWithin(path, absolutePath(".", call)) === null)
    .map((path) => ({ path, only, except: [...except, ...excluded] }));
}

/** The last name in a glob, as one for each choice in `*.{js,ts}`. */
function namesIn(glob: string): string[] {
  const name = glob.split("/").findLast((part) => /[^*]/.test(part)) ?? "*";
  const [before = "", choices, after = ""] = name.split(/[{}]/);
  return choices?.split(",").map((choice) => before + choice + after) ?? [name];
}

export function readsFile({ path, only, except }: FolderRead, file: string): boolean {
  if (!file.startsWith(`${path}/`)) return false;
  const names = file.slice(path.length + 1).split("/");
  const fits = (globs: string[], name = "") => globs.flatMap(namesIn).some((glob) => matchesWildcard(glob, name));
  return (only.length === 0 || fits(only, names.at(-1))) && !names.some((name) => fits(except, name));
}
