import type { Finder } from "./ranges";
import { isPlaceholder, JUDGED_LENGTH, looksRandom } from "./values";

const NOUN = "[Pp]assword";
const WORDS = String.raw`(?:[\w@.'-]{1,40} ){0,3}`;
const WHOSE = `(?:(?:for|of|on) ${WORDS})?`;
const OPENINGS = [
  `${WHOSE}(?:is|was):? (?:now |still |(?:set|changed|reset) to )?`,
  String.raw`(?<=\b(?:[Ss]et|[Rr]eset|[Cc]hanged?|[Uu]pdated?) ${WORDS}${NOUN} )${WHOSE}to `,
  String.raw`(?<=\b(?:with|and|use|using) (?:the )?${NOUN} )`,
];
/** "password is …", "changed the password to …" or "with password …", and the word that follows. */
const STATEMENT = new RegExp(
  String.raw`${NOUN} (?:${OPENINGS.join("|")})(?:\*\*|\\?["'\x60“‘])?([^\s"'\x60”’\\]{6,${JUDGED_LENGTH}})`,
  "g",
);
/** The lookbehind has each run of punctuation tried once, and not from each of its characters. */
const CLOSING = /(?<!\*\*|[.,;:?)])(?:\*\*|[.,;:?)])+$/;

const HAS_DIGIT_OR_SYMBOL = /\d|\w[@#$%!*^&]+\w/;
/** A call, a path, a file, a variable, an address or a range of numbers. */
const CODE = /[()[\]{}<>/=]|\.\w|^[a-z\d]+(?:_[a-z\d]+)+$|^[A-Z\d]+(?:_[A-Z\d]+)+$/;
/** As in "base64-encoded", "12-character", "8-64" and "argon2id". */
const TECHNICAL =
  /^(?:[A-Za-z]*-?\d+[a-z+]*(?:-[a-z]{2,})+|\d+[-–]\d.*|\d+(?:bits?|bytes?|chars?))$|^(?:sha|md|aes|rsa|utf|base|argon|pbkdf|pkcs|iso|rfc|cp|latin|u?int|oauth)-?\d|^(?:scram|hmac)-|^1password/i;

function looksLikePassword(word: string): boolean {
  if (word.length < 6 || isPlaceholder(word) || !HAS_DIGIT_OR_SYMBOL.test(word)) return false;
  return looksRandom(word) || !(CODE.test(word) || TECHNICAL.test(word));
}

/** A password in a sentence. One of letters alone cannot be told from "the password is incorrect", and is left. */
export const findInSentences: Finder = (text, found) => {
  for (const { 0: whole, 1: rest = "", index } of text.matchAll(STATEMENT)) {
    const word = rest.replace(CLOSING, "");
    const start = index + whole.length - rest.length;
    if (looksLikePassword(word)) found.push([start, start + word.length]);
  }
};
