import { matchAt, type Range } from "./ranges";
import { isScrambled, JUDGED_LENGTH } from "./shapes";

/** A value as it is written in a text, in quotes or bare. */
export interface Literal {
  /** Its start, which is all that is judged. */
  head: string;
  isQuoted: boolean;
  /** Reads on to its end, so ask only once it is known to be a secret. */
  range(): Range;
}

/** With the letter of a bytes, raw or Unicode string. */
const OPENING_QUOTE = /(?:(?:[bruLNE@]|rb|br)(?=["'][^"'\n]{1,200}["'](?![^\s,;)\]}.])))?(?:"""|'''|["'`])/y;
/** A quote within quotes, as a shell and as SQL write it. */
const INNER_QUOTE = /'\\''|'"'"'|''|""/y;
const AFTER_STRING = /[\s,;)\]}>/.:|&+"'`]|$/y;
const LOOK_AROUND = 64;

const closesString = (text: string, at: number) => {
  AFTER_STRING.lastIndex = at;
  return AFTER_STRING.test(text);
};

/** Where the string that begins at `start` ends; -1 if its line ends first. */
function closingQuote(text: string, start: number, quote: string): number {
  const followsOn = (at: number, until: RegExp) =>
    text
      .slice(at, at + LOOK_AROUND)
      .split(until, 1)[0]
      ?.includes(quote);
  for (let at = start; at < text.length && text[at] !== "\n"; at++) {
    // In a shell and in SQL, a backslash before the last single quote is part of the string.
    if (text[at] === "\\") at += Number(quote === '"' || text[at + 1] !== quote || followsOn(at + 2, /\s/) === true);
    else if (text.startsWith(quote, at)) {
      const inner = quote.length === 1 ? matchAt(INNER_QUOTE, text, at) : "";
      if (inner && followsOn(at + inner.length, /\n/)) at += inner.length - 1;
      else if (closesString(text, at + quote.length) || !followsOn(at + 1, /\s/)) return at;
    }
  }
  return -1;
}

const REST_OF_LINE = /[^\r\n]*/y;
const UP_TO_SPACE = /\S*/y;
const NUMBER_IN_JSON = /\d+(?=[)}\]]*(?:,\{?["']|[)}\]][,;]?(?:[\s"']|$)))/y;
/** The next setting of a connection string or a list. */
const NEXT_SETTING =
  /[;&,](?:[A-Za-z][a-z_.]{2,30}(?:[A-Z][a-z]{1,20}){0,3}|[A-Z][A-Z_]{2,30})(?:=|$(?<=;(?:User|Initial|Data)))/;

/** The quotes that are open at a place, as far as its line shows. */
function openQuotes(text: string, at: number): string[] {
  const behind = text.slice(Math.max(0, at - 4 * LOOK_AROUND), at);
  const line = behind.slice(behind.lastIndexOf("\n") + 1);
  return ['"', "'", "`"].filter((quote) => line.split(quote).length % 2 === 0);
}

/** A bare value ends at a space, with the string that it stands in, or before the next setting. */
function bareEnd(text: string, start: number, quotes: string[], stop: RegExp | undefined): number {
  const number = matchAt(NUMBER_IN_JSON, text, start);
  if (number) return start + number.length;
  let run = matchAt(UP_TO_SPACE, text, start);
  for (const quote of quotes) {
    const end = run.includes(quote) ? closingQuote(text.slice(start, start + run.length + 1), 0, quote) : -1;
    if (end >= 0) run = run.slice(0, end);
  }
  const next = run.search(stop ?? NEXT_SETTING);
  if (next >= 0) return start + next;
  // Punctuation after a value is not part of it, unless it is the kind of value that is full of it.
  const isFullOfSymbols = /[^\w+/=.,;%-]/.test(run) && isScrambled(run);
  return start + run.length - Number(/[,;]$/.test(run) && !isFullOfSymbols);
}

function extent(text: string, start: number, quote: string, quotes: string[], stop?: RegExp): Range {
  if (quote === "") return [start, bareEnd(text, start, quotes, stop)];
  const from = start + quote.length;
  const closing = closingQuote(text, from, quote.replace(/^[^"'`]+/, ""));
  const rest = closing < 0 ? matchAt(REST_OF_LINE, text, from) : "";
  // A quote that nothing closes is the value's own first character.
  const isOwnQuote = closing < 0 || (!closesString(text, closing + 1) && isScrambled(text.slice(from, closing)));
  if (isOwnQuote && !/\s/.test(rest)) return [start, Math.max(closing + 1, bareEnd(text, from, quotes, stop))];
  return [from, closing < 0 ? from + rest.length : closing];
}

/** The value that starts at `start`. A bare one also ends at `stop`. */
export function literalAt(text: string, start: number, stop?: RegExp): Literal {
  const near = text.slice(start, start + 2 * JUDGED_LENGTH);
  const quote = matchAt(OPENING_QUOTE, near, 0);
  const quotes = /^\S*["'`]/.test(near) ? openQuotes(text, start) : [];
  const [from, to] = extent(near, 0, quote, quotes, stop);
  return {
    head: near.slice(from, Math.min(to, from + JUDGED_LENGTH)),
    isQuoted: quote !== "",
    range: () =>
      to < near.length - LOOK_AROUND ? [start + from, start + to] : extent(text, start, quote, quotes, stop),
  };
}
