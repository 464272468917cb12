// What it means that a text holds what someone typed: for search, Find, their highlights and the filters' values.
import stripAnsi from "strip-ansi";
import { storableText } from "./storable";

const PLAIN = /^[ -~]*$/;

/**
 * The form in which texts are compared: one case, one Unicode form, no colour codes, and one space for any run of white
 * space. Postgres folds case by the database's locale, so it is done here, for the index and the query alike.
 */
export function fold(text: string): string {
  const spaced = stripAnsi(text).replace(/\s{2,}|[^\S ]/g, " ");
  if (PLAIN.test(spaced)) return spaced.toLowerCase();
  return (
    storableText(spaced)
      // The way round through upper case joins ß with ss, and ı with i.
      .toLowerCase()
      .toUpperCase()
      .toLowerCase()
      .replaceAll("ς", "σ")
      .replaceAll("i\u0307", "i")
      .normalize()
  );
}

/** A `needle` is the folded form of what was typed. */
export const holds = (text: string | null | undefined, needle: string): boolean => fold(text ?? "").includes(needle);

/** Folding changes lengths, so a place in the folded text is found in the original by bisection. */
function unfoldedIndex(text: string, foldedIndex: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(0, middle)).length <= foldedIndex) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The text, without colour codes, cut around its first `most` matches. Every second piece is a match. */
export function splitAtMatches(original: string, needle: string, most = Infinity): string[] {
  const text = stripAnsi(original);
  const folded = fold(text);
  const pieces: string[] = [];
  let [found, end] = [needle ? folded.indexOf(needle) : -1, 0];
  for (; found >= 0 && pieces.length < 2 * most; found = folded.indexOf(needle, found + needle.length)) {
    const start = unfoldedIndex(text, found);
    // One letter can hold two matches, as ß does of s.
    if (start < end) continue;
    pieces.push(text.slice(end, start));
    end = Math.max(start + 1, unfoldedIndex(text, found + needle.length));
    pieces.push(text.slice(start, end));
  }
  return [...pieces, text.slice(end)];
}
