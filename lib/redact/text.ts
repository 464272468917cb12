import { findCommandPasswords } from "./commands";
import { findInContexts } from "./contexts";
import { isEncoded, seeingThroughEncodings } from "./encodings";
import { findNamedValues } from "./named-values";
import { findPrivateKeys } from "./private-keys";
import { findProviderKeys } from "./provider-keys";
import { type Finder, mask, type Range } from "./ranges";

const all =
  (finders: Finder[]): Finder =>
  (text, found) => {
    for (const find of finders) find(text, found);
  };

const findByContext = seeingThroughEncodings(all([findNamedValues, findCommandPasswords, findInContexts]));
/** Whatever is found by its context has one of these characters. */
const HAS_CONTEXT = /[ \t\n:=<(,]/;
const HAS_WORD = /[A-Za-z]{2}|-[pP]/;
/** With what marks it as one. */
const SHORTEST_SECRET = "pwd=abcd".length;
/** A marker can uncover a secret that was glued to the one it replaced. */
const MAX_PASSES = 4;

/** Masks the secrets in a text, and whatever `patterns` find. */
export function textRedactor(patterns: Finder[]): (text: string) => string {
  const findByShape = all([findProviderKeys, ...patterns]);
  const findEncodedShapes = seeingThroughEncodings(all(patterns));

  return function redact(text: string, passes = MAX_PASSES): string {
    if (text.length < SHORTEST_SECRET && patterns.length === 0) return text;
    const found: Range[] = [];
    findByShape(text, found);
    if (patterns.length > 0 && isEncoded(text)) findEncodedShapes(text, found);
    if (HAS_CONTEXT.test(text) && HAS_WORD.test(text)) {
      findPrivateKeys(text, found);
      findByContext(text, found);
    }
    if (found.length === 0) return text;
    const masked = mask(text, found);
    return passes > 1 && masked !== text ? redact(masked, passes - 1) : masked;
  };
}
