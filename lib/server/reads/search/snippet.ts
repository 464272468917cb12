import stripAnsi from "strip-ansi";
import type { Snippet } from "@/lib/model/api/search";
import { fold } from "./fold";

const BEFORE_CHARS = 32;
const AFTER_CHARS = 120;
const CUT_WORD = /^[^ /]{0,12}(?: |(?=\/))/;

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

const oneLine = (text: string) => text.replace(/\s+/g, " ").replace(/^\p{Cs}|\p{Cs}$/gu, "");

/** The first match of a folded needle, as it was written and with the words around it. */
export function snippetOf(original: string, needle: string): Snippet | undefined {
  const text = stripAnsi(original);
  const found = fold(text).indexOf(needle);
  if (found < 0) return undefined;
  const start = unfoldedIndex(text, found);
  const end = Math.max(start + 1, unfoldedIndex(text, found + needle.length));
  const [from, to] = [Math.max(0, start - BEFORE_CHARS), end + AFTER_CHARS];
  return {
    before: from > 0 ? `…${oneLine(text.slice(from, start)).replace(CUT_WORD, "")}` : oneLine(text.slice(0, start)),
    match: oneLine(text.slice(start, end)),
    after: oneLine(text.slice(end, to)) + (to < text.length ? "…" : ""),
  };
}
