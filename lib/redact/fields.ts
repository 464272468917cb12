import type { JsonObject } from "@/lib/model/record";
import { secrecyOf } from "./names";
import { MARKER } from "./ranges";
import { isUnlikeWords } from "./shapes";
import { credentialsStart, isSecretLiteral } from "./values";

/** Masks a value of a payload if the name that it is stored under says so. */
export function redactNamed(name: string, value: string): string {
  const secrecy = secrecyOf(name);
  if (secrecy === null) return value;
  if (secrecy !== "authorization" && secrecy !== "cookie")
    return isSecretLiteral(name, secrecy, value) ? MARKER : value;
  const start = credentialsStart(secrecy, value);
  return start < 0 ? value : value.slice(0, start) + MARKER;
}

/** This is asked of every field, and comparing is several times faster than a set. */
const holdsValue = (key: string) =>
  key === "value" || key === "Value" || key === "ParameterValue" || key === "default" || key === "stringValue";
const NAME_KEYS = ["name", "key", "Name", "Key", "ParameterKey", "label", "field"];

/** In `{name: "DB_PASSWORD", value: "…"}` the name stands beside the value, and in `{password: {value: "…"}}` above it. */
export function nameOfField(object: JsonObject, key: string, outerName: string): string {
  if (!holdsValue(key)) return key;
  for (const nameKey of NAME_KEYS) {
    const beside = object[nameKey];
    if (typeof beside === "string" && secrecyOf(beside)) return beside;
  }
  return outerName;
}

/** In `["--api-key", "…"]` and in a pair such as `["Authorization", "…"]`, the name is the item before. */
export function nameOfItem(items: unknown[], index: number, outerName: string): string {
  const [before, item] = [items[index - 1], items[index]];
  if (typeof before !== "string" || typeof item !== "string" || !/^[\w.-]+$/.test(before) || !secrecyOf(before))
    return outerName;
  if (before.startsWith("--")) return item.startsWith("-") && !isUnlikeWords(item) ? outerName : before;
  return isUnlikeWords(item) || /authorization|cookie/i.test(before) ? before : outerName;
}
