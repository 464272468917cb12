import { sumOf } from "@/lib/common/lists";
import { memoise } from "@/lib/common/memoise";

/** Judging the start of a value is enough, and keeps the work per value constant. */
export const JUDGED_LENGTH = 128;

/** A long key: generated strings change between letters, digits and cases far more often than words do. */
export function looksRandom(value: string): boolean {
  const head = value.slice(0, JUDGED_LENGTH);
  if (head.length < 16 || /[^\w+/=.~-]/.test(head)) return false;
  const pieces = head.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return /[A-Za-z0-9]{12}/.test(head) && (pieces.length * 3.2 >= head.length || /[A-Za-z]\d+[A-Za-z]+\d/.test(head));
}

const PIECE = /[A-Z]?[a-z]+|(?<![A-Za-z0-9])[A-Z]+(?![a-z0-9])/g;
const ABBREVIATION = /^(?:db|id|is|to|of|os|pw|pwd|cfg|ctx|str|src|msg|jwt|ssl|tls|sql|url|http|https|smtp)$/i;
const UNPRONOUNCEABLE = /^[^aeiouy]*$|[^aeiouy]{5}|q[^ul]|[jvxz][^aeiouyptc]|[^aeioubdn]j/i;
const isWord = (piece: string) => (piece.length > 2 && !UNPRONOUNCEABLE.test(piece)) || ABBREVIATION.test(piece);

/** The share of a text's letters and digits that are in something like a word. Several rules ask it of one value. */
export const wordShare = memoise((text: string): number => {
  const inWords = sumOf(text.match(PIECE) ?? [], (piece) => (isWord(piece) ? piece.length : 0));
  return inWords / Math.max(1, text.replace(/[^A-Za-z0-9]+/g, "").length);
}, 1);

/** A password from a generator: its brackets and dots mean nothing, as there are hardly any words between them. */
export function isScrambled(value: string): boolean {
  const head = value.slice(0, JUDGED_LENGTH);
  if (head.length < 8 || /[^!-~]/.test(head)) return false;
  const isMixed = /[A-Za-z]\d|\d[A-Za-z]/.test(head) || (/[A-Z]/.test(head) && /[a-z]/.test(head));
  // Symbols that code has little use for, in the midst of letters.
  const limit = /.[#@^~%\\`]|\w[$!?*&][A-Za-z0-9]/.test(head) ? 0.7 : 0.5;
  return isMixed && wordShare(head) < limit;
}

export const isGenerated = (value: string): boolean =>
  isScrambled(value) || looksRandom(value) || /^\d{6,}$/.test(value);

/** As in "base64-encoded", "12-character", "8-64" and "argon2id". */
export const TECHNICAL =
  /^(?:[A-Za-z]*-?\d+[a-z+]*(?:-[a-z]{2,})+|\d+[-–]\d.*|\d+(?:bits?|bytes?|chars?))$|^(?:sha|md|aes|rsa|utf|base|argon|pbkdf|pkcs|iso|rfc|cp|latin|u?int|oauth)-?\d|^(?:scram|hmac)-|^1password/i;

/** Could be a password, also one that a person chose, and could not be a word, a name, a path or a count. */
export const isUnlikeWords = (value: string): boolean =>
  isGenerated(value) ||
  (/^(?:[^\s/.:_{}()<>[\]-]{6,20}|[A-Za-z\d-]{6,40}\d)$/.test(value) &&
    /[a-z]|^[^-]*[A-Z][^-]*$/.test(value) &&
    !TECHNICAL.test(value) &&
    /\d|\w[@#$%!*^&]+\w/.test(value));
