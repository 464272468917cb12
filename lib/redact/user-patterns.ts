import { RE2JS } from "re2js";
import { messageOf } from "@/lib/common/errors";
import { findOwnWording } from "./own-wording";
import { type Finder, MARKER, type Range } from "./ranges";

const MAX_PATTERN_LENGTH = 500;
/** One search is linear, but each may read to the end of the text. After this many, the rest is masked unread. */
const MAX_MATCHES = 1000;

/** RE2 never backtracks, so no pattern can stall ingest as `(a+)+$` would stall a RegExp. */
const compile = (pattern: string) => RE2JS.compile(RE2JS.translateRegExp(pattern), RE2JS.MULTILINE);

/** Why a pattern cannot be used, or null if it can. */
export function patternProblem(pattern: string): string | null {
  if (pattern.length > MAX_PATTERN_LENGTH) return `it is longer than ${MAX_PATTERN_LENGTH} characters`;
  try {
    return compile(pattern).test("") ? "it matches empty text" : null;
  } catch (error) {
    return `${messageOf(error)} (patterns use RE2 syntax, which has no lookaround or backreferences)`;
  }
}

/** A marker that is already there is never masked again, whatever a pattern matches. */
function addOutsideMarkers(text: string, [start, end]: Range, found: Range[]): void {
  let at = Math.max(0, start - MARKER.length + 1);
  for (const piece of text.slice(at, end + MARKER.length - 1).split(MARKER)) {
    const range = [Math.max(at, start), Math.min(at + piece.length, end)] as const;
    if (range[0] < range[1]) found.push(range);
    at += piece.length + MARKER.length;
  }
}

/** The parts of a range that are not spared. `spared` has the earliest last, and loses those that the range is past. */
function* outside(spared: Range[], [start, end]: Range): Generator<Range> {
  let at = start;
  for (let next = spared.at(-1); next && next[0] < end; next = spared.at(-1)) {
    if (at < next[0]) yield [at, next[0]];
    at = Math.max(at, next[1]);
    if (next[1] > end) return;
    spared.pop();
  }
  if (at < end) yield [at, end];
}

export function userPatternFinder(pattern: string): Finder {
  const problem = patternProblem(pattern);
  if (problem) throw new Error(`The redaction pattern ${JSON.stringify(pattern)} cannot be used: ${problem}.`);
  const compiled = compile(pattern);
  return (text, found) => {
    if (!compiled.test(text)) return;
    const matcher = compiled.matcher(text);
    const limit = found.length + MAX_MATCHES;
    // Without Claude Code's own words, a denial would count as a failure and a command as a prompt.
    const spared = findOwnWording(text).reverse();
    while (matcher.find()) {
      if (found.length >= limit) return void found.push([matcher.start(), text.length]);
      for (const range of outside(spared, [matcher.start(), matcher.end()])) addOutsideMarkers(text, range, found);
    }
  };
}
