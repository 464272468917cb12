import type { AnalysedCall } from "./match";
import { absolutePath } from "./paths";
import { isFlag, programOf } from "./shell";

/** Where a command's relative paths start. */
export type Place = Pick<AnalysedCall, "cwd" | "homeDir">;

/** Also splits inline code, so that the path in `python -c "open('a')"` is found. */
export const tokensOf = (words: string[]): string[] =>
  words.flatMap((word) => word.replace(/\$\{(HOME|PWD)\}/g, "$$$1").split(/[\s'"`()[\]{},;=<>|&]+/)).filter(Boolean);

/** The file that a token names, if it names one. */
export const pathNamedBy = (token: string, place: Place): string =>
  absolutePath(token.replace(/^(file:\/\/|\$PWD\/)/, ""), place);

/** The paths in curl's `@a` and git's `HEAD:a`. To other programs these are packages, tags and scripts. */
export function pathsInside(tokens: string[]): { uploaded: string[]; committed: string[] } {
  const has = (word: RegExp) => tokens.some((token) => word.test(programOf(token)));
  const after = (prefix: RegExp) => tokens.flatMap((token) => (prefix.test(token) ? token.replace(prefix, "") : []));
  return {
    uploaded: has(/^(curl|gh|https?)$/) ? after(/^@(?=.)/) : [],
    committed: has(/^git$/) && has(/^(show|cat-file|diff|archive)$/) ? after(/^[\w~^@./-]*:(?=[^/])/) : [],
  };
}

export const placeAfter = ([program, dir]: string[], place: Place): Place =>
  program === "cd" && dir ? { cwd: absolutePath(dir, place), homeDir: place.homeDir } : place;

/** Parts a command from the names that it is told to leave out. Leaving a denied file out is doing as told. */
export function splitExcluded(words: string[]): { kept: string[]; excluded: string[] } {
  const parted = { kept: [] as string[], excluded: [] as string[] };
  const isZip = programOf(words[0]) === "zip";
  let option = "";
  for (const word of words) {
    const attached = /^--exclude(?:-dir)?=(.*)/s.exec(word)?.[1];
    const isValue = !isFlag(word) && (/^--exclude(-dir)?$/.test(option) || (isZip && option === "-x"));
    if (attached !== undefined || isValue) parted.excluded.push(attached ?? word);
    else if (!/^--exclude(-dir)?$/.test(word)) parted.kept.push(word);
    // Only zip takes a list.
    if (isFlag(word) || !isZip) option = word;
  }
  return parted;
}
