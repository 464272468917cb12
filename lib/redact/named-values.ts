import { behind, FORMS, NAME_END, type Name, OPERATOR, VALUE_FIELD } from "./forms";
import { type Literal, literalAt } from "./literal";
import { MAX_NAME_LENGTH, SECRET_WORD, secrecyOf } from "./names";
import { type Finder, matchAt, type Range, sticky } from "./ranges";
import { JUDGED_LENGTH } from "./shapes";
import { NEXT_LINE } from "./syntax";
import { credentialsStart, isSecretLiteral } from "./values";

const HEADER_START = sticky(String.raw`(?:${NAME_END}${OPERATOR}|["'],)[ \t]{0,40}["'\x60]?`);
const CREDENTIALS = /[^\s"'`\\]*/y;
const CREDENTIALS_IN_PARTS = /[^\r\n"'`\\]*/y;

function headerValue({ text, end }: Name, secrecy: "authorization" | "cookie"): Range | null {
  const between = matchAt(HEADER_START, text, end);
  if (between === "") return null;
  const start = end + between.length;
  const head = matchAt(CREDENTIALS_IN_PARTS, text.slice(start, start + JUDGED_LENGTH), 0);
  const offset = credentialsStart(secrecy, head);
  if (offset < 0) return null;
  const hasParts = secrecy === "cookie" || /^(?:Digest|OAuth|AWS4)/i.test(head);
  const from = start + offset;
  return [from, from + matchAt(hasParts ? CREDENTIALS_IN_PARTS : CREDENTIALS, text, from).length];
}

function secretIn(value: Literal, { name, secrecy }: Name): Range | null {
  return isSecretLiteral(name, secrecy, value.head) ? value.range() : null;
}

function valueAfter(name: Name): Range | null {
  const { text, end, secrecy } = name;
  if (secrecy === "authorization" || secrecy === "cookie") return headerValue(name, secrecy);
  for (const { between, counts, stop } of FORMS) {
    const gap = matchAt(between, text, end);
    if (gap === "") continue;
    const value = literalAt(text, end + gap.length, stop?.(name));
    if (value.head !== "" && counts(value, name, gap)) return secretIn(value, name);
  }
  return null;
}

const VALUE_THEN_NAME = new RegExp(
  String.raw`(?<=(?:\{|- )(?:${NEXT_LINE}| ?)${VALUE_FIELD}(\S.{0,200}?),?(?:${NEXT_LINE}| ?)["']?(?:[Nn]ame|[Kk]ey)["']?: ?["']?)`,
  "yd",
);

/** Tools that sort keys, or do not, can put the value first. */
function valueBefore(name: Name): Range | null {
  if (!/(?:ame|ey)["']?: ?["']?$/.test(behind(name, 8))) return null;
  VALUE_THEN_NAME.lastIndex = name.start;
  const start = VALUE_THEN_NAME.exec(name.text)?.indices?.[1]?.[0];
  return start === undefined ? null : secretIn(literalAt(name.text, start), name);
}

const VALUE_AGAIN = sticky(String.raw`["']?,?\r?\n\+[ \t]{0,60}${VALUE_FIELD}`);

/** A diff has the name once, and below it the old value and the new. */
function changedValue(name: Name, [, oldEnd]: Range): Range | null {
  const gap = matchAt(VALUE_AGAIN, name.text, oldEnd);
  return gap === "" ? null : secretIn(literalAt(name.text, oldEnd + gap.length), name);
}

const NAME_ENDING = new RegExp(String.raw`(?:${SECRET_WORD})(?:[_-]\w{1,24}|\d{1,3})?(?![a-z\d])`, "gi");
/** As in "API key: …". */
const KIND_OF_KEY = /\b(?:api|secret|access|private|licen[cs]e|encryption) $/i;
const NAME_BEHIND = sticky(String.raw`(?<=(?<!\\)([\w.-]{1,${MAX_NAME_LENGTH}}))`);

/** Finds each secret-looking name, and the value that goes with it in any language's way of writing one. */
export const findNamedValues: Finder = (text, found) => {
  NAME_ENDING.lastIndex = 0;
  while (NAME_ENDING.test(text)) {
    const end = NAME_ENDING.lastIndex;
    NAME_BEHIND.lastIndex = end;
    const written = NAME_BEHIND.exec(text)?.[1] ?? "";
    const endsLabel = /^key$/i.test(written) && KIND_OF_KEY.test(text.slice(Math.max(0, end - 16), end - 3));
    const secrecy = endsLabel ? "token" : secrecyOf(written);
    if (secrecy === null) continue;
    // A line that a diff removes is no flag.
    const isRemoved = /^-[^-]/.test(written) && (text[end - written.length - 1] ?? "\n") === "\n";
    const spelled = isRemoved ? written.slice(1) : written;
    const name = { text, name: spelled, secrecy, start: end - spelled.length, end };
    const range = valueAfter(name) ?? valueBefore(name);
    if (range === null) continue;
    const changed = changedValue(name, range);
    found.push(range, ...(changed ? [changed] : []));
    NAME_ENDING.lastIndex = Math.max(end, (changed ?? range)[1]);
  }
};
