// What it means that a text holds what someone typed: for search, Find, their highlights and the filters' values.
import stripAnsi from "strip-ansi";
import { countUntil } from "./lists";
import { storableText } from "./storable";

const PLAIN = /^[ -~]*$/;
/** With the letter before it, which an accent may belong to. */
const NOT_PLAIN = /[ -~]?[^ -~]+/g;

const foldAnyScript = (lowered: string): string =>
  storableText(lowered)
    // The way round through upper case joins ß with ss, and ı with i.
    .toUpperCase()
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replaceAll("i\u0307", "i")
    .normalize();

/**
 * The form in which texts are compared: one case, one Unicode form, no colour codes, and one space for any run of white
 * space. Postgres folds case by the database's locale, so it is done here, for the index and the query alike.
 */
export function fold(text: string): string {
  const lowered = stripAnsi(text)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .toLowerCase();
  return PLAIN.test(lowered) ? lowered : lowered.replace(NOT_PLAIN, foldAnyScript);
}

/** A `needle` is the folded form of what was typed. */
export const holds = (text: string | null | undefined, needle: string): boolean => fold(text ?? "").includes(needle);

/** A folded query holds no line break, so it never matches across two fields. */
export function foldedLines(fields: (string | undefined)[]): string {
  const distinct = [...new Set(fields)].filter((field) => field !== undefined);
  return `\n${distinct.map(fold).join("\n")}\n`;
}

/** Ends before a character that folding joins to nothing before it, so that pieces fold as the whole does. */
const PIECE = /.{1,256}.*?(?=[!-~\u0410-\u044f\u4e00-\u9fff]|$)/gs;

/** Folding changes lengths, so a place in the folded text is found in the original by bisection, within its piece. */
function foldWithPlaces(text: string) {
  let folded = "";
  const pieces = Array.from(text.matchAll(PIECE), ({ 0: original, index }) => {
    const at = folded.length;
    folded += fold(original);
    return { at, index, original };
  });
  function unfoldedIndex(foldedIndex: number): number {
    const { at = 0, index = 0, original = "" } = pieces[countUntil(pieces, foldedIndex) - 1] ?? {};
    let [low, high] = [0, original.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (at + fold(original.slice(0, middle)).length <= foldedIndex) low = middle;
      else high = middle - 1;
    }
    return index + low;
  }
  return { folded, unfoldedIndex };
}

/** The text, without colour codes, cut around its first `most` matches. Every second piece is a match. */
export function splitAtMatches(original: string, needle: string, most = Infinity): string[] {
  const text = stripAnsi(original);
  if (!needle) return [text];
  const { folded, unfoldedIndex } = foldWithPlaces(text);
  const pieces: string[] = [];
  let [found, end] = [folded.indexOf(needle), 0];
  for (; found >= 0 && pieces.length < 2 * most; found = folded.indexOf(needle, found + needle.length)) {
    const start = unfoldedIndex(found);
    // One letter can hold two matches, as ß does of s.
    if (start < end) continue;
    pieces.push(text.slice(end, start));
    end = Math.max(start + 1, unfoldedIndex(found + needle.length));
    pieces.push(text.slice(start, end));
  }
  return [...pieces, text.slice(end)];
}
