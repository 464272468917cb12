import stripAnsi from "strip-ansi";
import { splitAtMatches } from "./text-match";

/** Markdown much as it reads on the page, and so as people copy it from there. */
export const withoutEmphasis = (markdown: string): string => markdown.replace(/[*`]/g, "");

/** Of one text. More would only slow the page. */
export const MOST_HIGHLIGHTS = 1000;

/** As `splitAtMatches`, and failing that at the needle as JSON writes it, since search reads through those escapes. */
export function splitAtShown(text: string, needle: string, most: number): string[] {
  const pieces = splitAtMatches(text, needle, most);
  if (pieces.length > 1 || !needle || !text.includes("\\")) return pieces;
  const escaped = JSON.stringify(needle).slice(1, -1);
  return escaped === needle ? pieces : splitAtMatches(text, escaped, most);
}

/** Splits texts that read as one, such as the lines of a diff. A match may run from one into the next. */
export function splitAcross(texts: string[], between: string, needle: string): string[][] {
  const plain = texts.map((text) => stripAnsi(text));
  const edges: number[] = [];
  for (const piece of splitAtMatches(plain.join(between), needle, MOST_HIGHLIGHTS).slice(0, -1)) {
    edges.push((edges.at(-1) ?? 0) + piece.length);
  }
  let [start, next] = [0, 0];
  return plain.map((text) => {
    while ((edges[next] ?? Infinity) <= start) next++;
    const cuts = next % 2 === 1 ? [0, 0] : [0];
    for (; (edges[next] ?? Infinity) < start + text.length; next++) cuts.push((edges[next] ?? 0) - start);
    start += text.length + between.length;
    return cuts.map((cut, index) => text.slice(cut, cuts[index + 1]));
  });
}
