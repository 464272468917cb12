import { literalAt } from "./literal";
import { type Finder, matchAt } from "./ranges";
import { isScrambled, JUDGED_LENGTH, looksRandom, TECHNICAL } from "./shapes";
import { isPlaceholder } from "./values";

const NOUN = "[Pp]assword";
const WORDS = String.raw`(?:[\w@.'-]{1,40} ){0,3}`;
const WHOSE = `(?:(?:for|of|on) ${WORDS})?`;
const OPENINGS = [
  `${WHOSE}(?:is|was):? (?:now |still |(?:set|changed|reset) to )?`,
  String.raw`(?<=\b(?:[Ss]et|[Rr]eset|[Cc]hanged?|[Uu]pdated?) ${WORDS}${NOUN} )${WHOSE}to `,
  String.raw`(?<=\b(?:with|and|use|using) (?:the )?${NOUN} )`,
];
/** "password is …", "changed the password to …" or "with password …". */
const STATEMENT = new RegExp(String.raw`${NOUN} (?:${OPENINGS.join("|")})(?=\S{6})`, "g");
const OPENING = /\*\*|["'`“‘]/y;
const WORD = new RegExp(String.raw`[^\s"'\x60”’\\]{0,${JUDGED_LENGTH}}`, "y");
/** The lookbehind has each run of punctuation tried once, and not from each of its characters. */
const CLOSING = /(?<!\*\*|[.,;:?)])(?:\*\*|[.,;:?)])+$/;

const HAS_DIGIT_OR_SYMBOL = /\d|\w[@#$%!*^&]+\w/;
/** A call, a path, a file, a variable, an address or a range of numbers. */
const CODE = /[()[\]{}<>/=]|\.\w|^[a-z\d]+(?:_[a-z\d]+)+$|^[A-Z\d]+(?:_[A-Z\d]+)+$/;
function looksLikePassword(word: string): boolean {
  if (word.length < 6 || isPlaceholder(word) || !HAS_DIGIT_OR_SYMBOL.test(word)) return false;
  return looksRandom(word) || !(CODE.test(word) || TECHNICAL.test(word));
}

/** A password in a sentence. One of letters alone cannot be told from "the password is incorrect", and is left. */
export const findInSentences: Finder = (text, found) => {
  for (const { 0: statement, index } of text.matchAll(STATEMENT)) {
    const at = index + statement.length;
    const opening = matchAt(OPENING, text, at);
    const word = matchAt(WORD, text, at + opening.length).replace(CLOSING, "");
    const { head, range } = literalAt(text.slice(at, at + JUDGED_LENGTH), 0);
    if (/[^\w*.,“”‘’]/.test(head.slice(0, -1)) && isScrambled(head)) found.push([at + range()[0], at + range()[1]]);
    else if (looksLikePassword(word)) found.push([at + opening.length, at + opening.length + word.length]);
  }
};
