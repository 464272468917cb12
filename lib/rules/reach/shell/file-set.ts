import { posix } from "node:path";

/** The files that a word of a command stands for. Nothing is known of the disk, so this is a test and not a list. */
export interface FileSet {
  /** Absolute. */
  path: string;
  /** `path` holds wildcards. Only with `dots` do they match a leading dot. */
  glob?: "shell" | "dots";
  /** Also everything below `path`. */
  deep?: true;
  maxDepth?: number;
  /** Filters, as globs for a name or, with a slash, for a path. Without `only`, every file will do. */
  only?: string[];
  except?: string[];
  /** Which of these files are meant depends on something that the command does not show. */
  unsure?: true;
}

function fitsToken(token: string | undefined, char: string): boolean {
  if (!token || token.length < 3) return token === "?" || token === char;
  const isNegated = /^\[[!^]/.test(token);
  const ranges = token.slice(isNegated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return isNegated !== ranges.some((range) => range.charAt(0) <= char && char <= range.slice(-1));
}

/** `*`, `?` and `[a-z]`. After a mismatch it returns only to the last star, so no glob takes long. */
function matchesGlob(glob: string, text: string): boolean {
  const tokens = glob.match(/\[[^[\]]+\]|./gs) ?? [];
  let [token, at, star, starAt] = [0, 0, -1, 0];
  while (at < text.length) {
    if (tokens[token] === "*") [star, starAt] = [token++, at];
    else if (fitsToken(tokens[token], text.charAt(at))) [token, at] = [token + 1, at + 1];
    else if (star < 0) return false;
    else [token, at] = [star + 1, ++starAt];
  }
  return tokens.slice(token).every((rest) => rest === "*");
}

/** One text for each choice in the first `{a,b}`. */
export function choicesIn(text: string): string[] {
  const [braces, choices] = /\{([^{}]*)\}/.exec(text) ?? [];
  return braces && choices?.includes(",") ? choices.split(",").map((one) => text.replace(braces, () => one)) : [text];
}

const namesOf = (path: string) => path.split("/").filter(Boolean);

/** The names of `file` below the set's path, or undefined if it lies elsewhere. */
function namesBelow({ path, glob }: FileSet, file: string): string[] | undefined {
  if (file === path) return [];
  if (!glob) return file.startsWith(posix.join(path, "/")) ? namesOf(file.slice(path.length)) : undefined;
  const [globs, names] = [namesOf(path), namesOf(file)];
  const anyDepth = globs.indexOf("**");
  if (anyDepth >= 0) globs.splice(anyDepth, 1, ...names.slice(globs.length - 1).map(() => "**"));
  const fits = (one: string, index: number, _all: unknown, name = names[index]) =>
    name !== undefined &&
    (glob === "dots" || one === "**" || one.startsWith(".") || !name.startsWith(".")) &&
    matchesGlob(one, name);
  return globs.every(fits) ? names.slice(globs.length) : undefined;
}

export function covers(set: FileSet, file: string): boolean {
  const below = namesBelow(set, file);
  if (!below || below.length > (set.deep ? (set.maxDepth ?? Infinity) : 0)) return false;
  const name = posix.basename(file);
  const fits = (filter: string, names: string[]) =>
    choicesIn(filter).some((glob) => {
      const bare = glob.replace(/^(\.\/|\*\*\/)|\/$/g, "");
      return bare.includes("/") ? matchesGlob(`*${bare}`, file) : names.some((one) => matchesGlob(bare, one));
    });
  const isWanted = !set.only?.length || set.only.some((filter) => fits(filter, [name]));
  return isWanted && !set.except?.some((filter) => fits(filter, below.length > 0 ? below : [name]));
}

/** Whether `set` holds the file that `wanted` is, or something in the folder or glob that it is. */
export const overlaps = (set: FileSet, wanted: FileSet): boolean =>
  covers(set, wanted.path) || covers({ ...wanted, deep: true }, set.path);
