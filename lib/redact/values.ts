import { isEnvironmentName, type Secrecy } from "./names";
import { MARKER } from "./ranges";
import { isScrambled, JUDGED_LENGTH, looksRandom } from "./shapes";

/** All of a reference to a variable, in a shell or a template. */
const REFERENCE = /^(?:\$(?:[a-z_]+\d?|[A-Z_][A-Z0-9_]*|\d)|[$#%]?\{[\w.]*\}|\$\(\w+\)|%\w+%|%[sv]|(?:\$\{\w+\}\W?)+)$/;
/** The start of one, which a generated password has by chance. */
const REFERENCE_START =
  /^(?:\$[{(]|\$[A-Za-z_]+(?:$|[.[]|->)|\$env:|\{\{|\{%|[#%]\{|%s\b|%\(|\{\d\}|<[^>]*>?$|<[%?]|op:\/\/)/;
const PLACEHOLDER =
  /^(?:[*xX.•…_-]*|["'`\\]+[),;]*|(?:your|YOUR)[-_ ][A-Za-z_ -]*|true|false|null|nil|none|undefined|yes|no)$/i;
const PATH = /^(?:~|\.{1,2})?\/[a-z.][a-z0-9._-]*\/[\w./-]*$|^https?:\/\//;
const FOLDER = /^(?:[/~.]|[A-Z]:[\\/])[^#$%&*+=?^|<>]*$/;
/** As in `"jsonwebtoken": "^9.0.2"`. */
const VERSION = /^(?:[~^v]|[<>=]=?)?\d{1,4}\.\d{1,4}\.[\dx]{1,4}(?:-[a-z]+[.\d]*)?$/;
const HASH_OR_UUID = /^(?:sha\d+[:-].*|[0-9a-f-]+)$/i;

/** Stands for a secret without being one: `$TOKEN`, `<password>`, `****`. */
export const isPlaceholder = (value: string) =>
  value.startsWith(MARKER) ||
  REFERENCE.test(value) ||
  PLACEHOLDER.test(value) ||
  (REFERENCE_START.test(value) && !isScrambled(value)) ||
  (PATH.test(value) && (value.includes("://") || !looksRandom(value)));

/** As in `password: "Password"`. */
const LABEL = /^(?:(?:new|current|confirm|client)[-_ ]?)?(?:password|secret):?$/i;
const isMessage = (value: string) =>
  /^[A-Z][a-z]* [A-Za-z ,.'!?:]*$/.test(value) && /password|secret|key|required|invalid|must/i.test(value);

/** A shorter number is a switch, a count or a token of a parser or a model. */
function fewestDigits(name: string, secrecy: Secrecy): number {
  if (secrecy === "password" || secrecy === "pin") return 4;
  return secrecy === "key" || /^token$/i.test(name) ? 8 : 6;
}

/** Whether a literal value is a secret, given the name that it is stored under. */
export function isSecretLiteral(name: string, secrecy: Secrecy, literal: string): boolean {
  const value = literal.slice(0, JUDGED_LENGTH);
  if (isPlaceholder(value) || value.startsWith("-----BEGIN")) return false;
  if (/^(?:old)?_?pwd$/i.test(name) && FOLDER.test(value)) return false;
  const isEnvironment = isEnvironmentName(name);
  if (secrecy === "key" && !isEnvironment)
    return looksRandom(value) && !HASH_OR_UUID.test(value) && !value.includes(".");
  if (/^-?\d+$/.test(value)) return value.length >= fewestDigits(name, secrecy);
  if (secrecy === "pin" || value.length < 2 || /^0x[\da-f]{1,8}$/i.test(value)) return false;
  // WordPress draws its keys and salts from an alphabet that has the space.
  if (isEnvironment && value.length >= 32 && isScrambled(value.replaceAll(" ", ""))) return true;
  if (secrecy === "key") return looksRandom(value) || isScrambled(value) || /^(?=\S{8,}$).*\d.*\d/.test(value);
  if (secrecy === "password") return !isMessage(value) && (isEnvironment || !LABEL.test(value));
  if (/\s/.test(value) || /^[\d._,]{1,15}$/.test(value) || VERSION.test(value)) return false;
  if (isEnvironment && value.length >= 8) return !/^[A-Z_]+$/.test(value);
  return looksRandom(value) || isScrambled(value) || (value.length >= 6 && /\d/.test(value));
}

const SCHEME =
  /^(?:Bearer|Basic|Token|Digest|Negotiate|NTLM|ApiKey|Api-Key|Key|Bot|OAuth|SSWS|AWS4-HMAC-SHA256)(?: +|%20)/i;

/** Where the credentials begin in the value of an Authorization or Cookie header; -1 if it has none. */
export function credentialsStart(secrecy: "authorization" | "cookie", header: string): number {
  const value = header.slice(0, JUDGED_LENGTH);
  if (secrecy === "cookie") return /^[\w.-]+=[^\s$<{[]{4}/.test(value) ? 0 : -1;
  const start = SCHEME.exec(value)?.[0].length ?? 0;
  const credentials = /^\S*/.exec(value.slice(start))?.[0] ?? "";
  if (credentials.length < 3 || isPlaceholder(credentials)) return -1;
  return (start > 0 ? !/^[A-Za-z][a-z]{0,13}[.,]?$/.test(credentials) : looksRandom(credentials)) ? start : -1;
}
