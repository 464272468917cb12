import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { findAssignments } from "./assignments";
import { CONTEXT_FINDERS } from "./contexts";
import { secrecyOf } from "./names";
import { findPrivateKeys, PRIVATE_KEY_HINT } from "./private-keys";
import { findProviderKeys } from "./provider-keys";
import { type Finder, MARKER, mask, type Range } from "./ranges";
import { isContentKey, isStructuralKey } from "./structure";
import { userPatternFinder } from "./user-patterns";
import { credentialsStart, isSecretLiteral } from "./values";

export { MARKER } from "./ranges";
export { patternProblem } from "./user-patterns";

export interface Redactor {
  text(text: string): string;
  /** Masks every string in a JSON value. It never changes its argument, and returns it if nothing was masked. */
  value<T>(json: T): T;
}

const BUILT_IN = [findProviderKeys, findPrivateKeys, findAssignments, ...CONTEXT_FINDERS];
/** Every built-in finder but the one for provider keys needs one of these characters. */
const HAS_CONTEXT = /[ :=<]/;
const KEYS_ONLY = [findProviderKeys];
/** A marker can uncover a secret that was glued to the one it replaced. */
const MAX_PASSES = 4;

function redact(text: string, extra: Finder[], passes = MAX_PASSES): string {
  const found: Range[] = [];
  for (const find of HAS_CONTEXT.test(text) ? BUILT_IN : KEYS_ONLY) find(text, found);
  for (const find of extra) find(text, found);
  if (found.length === 0) return text;
  const masked = mask(text, found);
  return passes > 1 && masked !== text ? redact(masked, extra, passes - 1) : masked;
}

function redactNamed(name: string, value: string): string {
  const secrecy = secrecyOf(name);
  if (secrecy === null) return value;
  if (secrecy !== "authorization" && secrecy !== "cookie")
    return isSecretLiteral(name, secrecy, value) ? MARKER : value;
  const start = credentialsStart(secrecy, value);
  return start < 0 ? value : value.slice(0, start) + MARKER;
}

/** A diff holds its lines in an array, and a private key spans many. */
function redactKeyAcrossLines(items: unknown[]): unknown[] {
  if (!items.some((item) => typeof item === "string" && item.includes(PRIVATE_KEY_HINT))) return items;
  if (!items.every((item) => typeof item === "string" && !item.includes("\n"))) return items;
  const found: Range[] = [];
  const text = items.join("\n");
  findPrivateKeys(text, found);
  return found.length === 0 ? items : mask(text, found).split("\n");
}

/** In `{name: "DB_PASSWORD", value: "…"}`, and in an OTLP attribute, the name stands beside the value. */
function nameOfField(object: JsonObject, key: string, outerName: string): string {
  if (key === "stringValue") return outerName;
  const beside = key === "value" ? (object.name ?? object.key) : null;
  return typeof beside === "string" ? beside : key;
}

/** Throws if one of `extraPatterns` has a `patternProblem`. */
export function createRedactor(extraPatterns: string[]): Redactor {
  const extra = extraPatterns.map(userPatternFinder);

  function walk(value: unknown, name: string, inContent: boolean): unknown {
    if (typeof value === "string") {
      const finders = extra.length > 0 && isStructuralKey(name, inContent) ? [] : extra;
      return redact(redactNamed(name, value), finders);
    }
    if (Array.isArray(value)) {
      const items = redactKeyAcrossLines(value).map((item) => walk(item, name, inContent));
      return items.some((item, index) => item !== value[index]) ? items : value;
    }
    return isJsonObject(value) ? walkObject(value, name, inContent || (extra.length > 0 && isContentKey(name))) : value;
  }

  function walkObject(object: JsonObject, name: string, inContent: boolean): JsonObject {
    let changes: Map<string, [string, unknown]> | undefined;
    for (const key in object) {
      const field = walk(object[key], nameOfField(object, key, name), inContent);
      // Some tools key their results by a question or a command.
      const safeKey = key.length < 20 ? key : redact(key, inContent ? extra : []);
      if (Object.is(field, object[key]) && safeKey === key) continue;
      changes ??= new Map();
      changes.set(key, [safeKey, field]);
    }
    return changes ? Object.fromEntries(Object.entries(object).map((entry) => changes.get(entry[0]) ?? entry)) : object;
  }

  return { text: (text) => redact(text, extra), value: <T>(json: T) => walk(json, "", false) as T };
}
