import type { Finder, Range } from "./ranges";

/** Runs `find` on the text with each match of `codes` replaced, and gives the places that it finds as they were before. */
function findDecoded(text: string, codes: RegExp, decode: (code: string) => string, find: Finder): Range[] {
  const found: Range[] = [];
  const decoded = text.replace(codes, decode);
  find(decoded, found);
  if (found.length === 0) return found;
  // Where each character of the decoded text starts and ends in the original.
  const [starts, ends] = [new Uint32Array(decoded.length), new Uint32Array(decoded.length)];
  let [at, length] = [0, 0];
  const take = (end: number) => {
    starts[length] = at;
    ends[length++] = at = end;
  };
  for (const { 0: code, index } of text.matchAll(codes)) {
    while (at < index) take(at + 1);
    if (decode(code) === "") at += code.length;
    else take(at + code.length);
  }
  while (at < text.length) take(at + 1);
  return found.flatMap(([start, end]) => (start < end ? [[starts[start] ?? 0, ends[end - 1] ?? 0] as const] : []));
}

const ESC = "\u001b";
const COLOUR = new RegExp(String.raw`${ESC}\[[\d;:]{0,40}[mK]`, "g");

const ESCAPE = /\\(?:["\\/nrt]|u[\da-fA-F]{4})/g;
const CONTROLS: Record<string, string> = { "\\n": "\n", "\\r": "\r", "\\t": "\t" };
const unescaped = (code: string) =>
  code.length > 2 ? String.fromCharCode(Number.parseInt(code.slice(2), 16)) : (CONTROLS[code] ?? code.slice(1));

const NEXT_NAME = /\\n(?:[A-Z_]{3,60}|[a-z_]{4,60})[=:]/;

/** Several lines, strings or colours within one string, and not a password that happens to hold a backslash. */
function isEscapedText(text: string, [start, end]: Range): boolean {
  const stretch = text.slice(start, end).replaceAll("\\\\", "/");
  const first = stretch.search(/\\[n"]/);
  if (first < 0) return stretch.includes("\\u001b");
  const hasSeveral = /\\[n"]/.test(stretch.slice(first + 2));
  const hasSpace = stretch.includes(" ");
  return (
    (hasSpace && (hasSeveral || text[start - 1] === '"')) ||
    (hasSeveral && /\\"[:,]/.test(stretch)) ||
    NEXT_NAME.test(stretch)
  );
}
const MAX_ESCAPING = 4;

/** The stretches between quotes and line breaks that have a backslash in them. */
function* escapedStretches(text: string): Generator<Range> {
  const endsStretch = (at: number) => text[at] === '"' || text[at] === "\n";
  for (let at = text.indexOf("\\"), floor = 0; at >= 0; at = text.indexOf("\\", floor)) {
    let start = at;
    while (start > floor && !endsStretch(start - 1)) start--;
    while (at < text.length && !endsStretch(at)) at += text[at] === "\\" && text[at + 1] !== "\n" ? 2 : 1;
    floor = Math.min(at, text.length);
    yield [start, floor];
  }
}

/**
 * Has a finder read a text as a person would: without colour codes, and with the text inside a JSON string written
 * out. So no finder needs to know of either.
 */
export function seeingThroughEncodings(find: Finder, depth = MAX_ESCAPING): Finder {
  const findInside = depth > 0 ? seeingThroughEncodings(find, depth - 1) : find;

  const findUncoloured: Finder = (text, found) => {
    if (!text.includes("\\")) return find(text, found);
    const stretches = [...escapedStretches(text)].filter((stretch) => isEscapedText(text, stretch));
    const outer: Range[] = [];
    find(text, outer);
    let next = 0;
    for (const range of outer.sort((a, b) => a[0] - b[0])) {
      while ((stretches[next]?.[1] ?? Infinity) <= range[0]) next++;
      // What begins within a stretch is judged there, where its end shows.
      if (range[0] <= (stretches[next]?.[0] ?? Infinity)) found.push(range);
    }
    for (const [offset, end] of stretches) {
      for (const [from, to] of findDecoded(text.slice(offset, end), ESCAPE, unescaped, findInside))
        found.push([offset + from, offset + to]);
    }
  };

  return (text, found) => {
    if (!text.includes(ESC)) return findUncoloured(text, found);
    for (const range of findDecoded(text, COLOUR, () => "", findUncoloured)) found.push(range);
  };
}

export const isEncoded = (text: string) => text.includes("\\") || text.includes(ESC);
