import { attempt } from "@/lib/common/errors";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { nameOfField, nameOfItem, redactNamed } from "./fields";
import { secrecyOf } from "./names";
import { isStructural, type Layout, RECORD } from "./structure";
import { textRedactor } from "./text";
import { userPatternFinder } from "./user-patterns";

export { MARKER } from "./ranges";
export { patternProblem } from "./user-patterns";

export interface Redactor {
  text(text: string): string;
  /** Masks every key and value of a payload. It never changes its argument, and returns it if nothing was masked. */
  value<T>(json: T): T;
}

const withoutPatterns = textRedactor([]);
/** Nearly every key is a field's name, and shorter than this. */
const SHORTEST_SECRET_KEY = 20;

const isLine = (item: unknown): item is string => typeof item === "string" && !item.includes("\n");

/** A patch holds its lines in a list, and a command its arguments. What marks a secret may be in another item. */
function redactAcrossItems(items: unknown[]): unknown[] {
  if (items.length < 2 || !items.every(isLine)) return items;
  const isCommand = /^[\w./]\S*$/.test(items[0] ?? "") && items.some((item) => /^-\w/.test(item));
  const text = isCommand ? JSON.stringify(items) : items.join("\n");
  const masked = withoutPatterns(text);
  if (masked === text) return items;
  const parts = isCommand ? attempt(() => JSON.parse(masked)) : masked.split("\n");
  return Array.isArray(parts) && parts.length === items.length ? parts : items;
}

/** Keys that are masked alike are numbered, so that neither value is lost. */
function withKeys(object: JsonObject, changes: Map<string, [string, unknown]>): JsonObject {
  const entries = new Map<string, unknown>();
  let repeats = 1;
  for (const [key, value] of Object.entries(object)) {
    const [masked, field] = changes.get(key) ?? [key, value];
    let unique = masked;
    while (unique !== key && (entries.has(unique) || Object.hasOwn(object, unique)))
      unique = `${masked} (${++repeats})`;
    entries.set(unique, field);
  }
  return Object.fromEntries(entries);
}

/** Throws if one of `patterns` has a `patternProblem`. */
export function createRedactor(patterns: string[]): Redactor {
  const hasPatterns = patterns.length > 0;
  const withPatterns = textRedactor(patterns.map(userPatternFinder));

  /** `place` is that of the object which holds the value under `key`, and `name` what the value goes by. */
  function walk(value: unknown, place: Layout | undefined, key: string, name: string): unknown {
    if (typeof value === "string" || typeof value === "number") {
      const redact = hasPatterns && !isStructural(place, key, value) ? withPatterns : withoutPatterns;
      if (typeof value === "string") return redact(redactNamed(name, value));
      if (redact === withoutPatterns && secrecyOf(name) === null) return value;
      const masked = redact(redactNamed(name, String(value)));
      return masked === String(value) ? value : masked;
    }
    if (Array.isArray(value)) {
      const items = redactAcrossItems(value).map((item, index) =>
        walk(item, place, key, nameOfItem(value, index, name)),
      );
      return items.some((item, index) => item !== value[index]) ? items : value;
    }
    return isJsonObject(value) ? walkObject(value, hasPatterns ? place?.inner(key) : undefined, name) : value;
  }

  function redactKey(key: string, place: Layout | undefined): string {
    if (hasPatterns && !place?.keys.test(key)) return withPatterns(key);
    // Some tools key their results by a question or a command.
    return key.length < SHORTEST_SECRET_KEY ? key : withoutPatterns(key);
  }

  function walkObject(object: JsonObject, place: Layout | undefined, name: string): JsonObject {
    let changes: Map<string, [string, unknown]> | undefined;
    for (const key in object) {
      const field = walk(object[key], place, key, nameOfField(object, key, name));
      const safeKey = redactKey(key, place);
      if (Object.is(field, object[key]) && safeKey === key) continue;
      changes ??= new Map();
      changes.set(key, [safeKey, field]);
    }
    return changes ? withKeys(object, changes) : object;
  }

  return {
    text: (text) => withPatterns(text),
    value: <T>(json: T) => (isJsonObject(json) ? walkObject(json, RECORD, "") : walk(json, undefined, "", "")) as T,
  };
}
