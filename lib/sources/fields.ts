import { attempt } from "@/lib/common/errors";
import { MAX_ID_LENGTH } from "@/lib/model/limits";
import { isJsonObject, type JsonObject } from "@/lib/model/record";

// Claude Code's formats are no contract: a field of an unexpected type reads as absent.

const NOTHING: JsonObject = Object.freeze({});
/** Far above any real count or duration, and low enough that sums stay exact. */
const MAX_COUNT = 2 ** 31 - 1;
const MAX_USD = 1e6;

export const textOf = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

/** An id or a name, short enough for an index. */
export const nameOf = (value: unknown): string | undefined => textOf(value)?.slice(0, MAX_ID_LENGTH);

export const objectOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : NOTHING);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const objectsOf = (value: unknown): JsonObject[] => listOf(value).filter(isJsonObject);

export const stringsOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === "string");

export const booleanOf = (value: unknown): boolean | undefined => (typeof value === "boolean" ? value : undefined);

/** OTLP sends some booleans as strings. */
export const isTrue = (value: unknown): boolean => value === true || value === "true";

/** Facts leave out what is false, which keeps them small. */
export const flag = (value: unknown): true | undefined => (value === true ? true : undefined);

function numberUpTo(value: unknown, most: number): number | undefined {
  const number = typeof value === "string" && value ? Number(value) : value;
  return typeof number === "number" && number >= 0 && number <= most ? number : undefined;
}

/** OTLP sends some numbers as strings. */
export function countOf(value: unknown): number | undefined {
  const number = numberUpTo(value, MAX_COUNT);
  return number === undefined ? undefined : Math.round(number);
}

export const usdOf = (value: unknown): number | undefined => numberUpTo(value, MAX_USD);

/** The text of a message or tool result, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === "string") return content;
  return objectsOf(content)
    .flatMap((block) => textOf(block.text) ?? [])
    .join("\n");
}

/** Null for text that is not one JSON object. */
export function parseObject(text: string): JsonObject | null {
  const value: unknown = attempt(() => JSON.parse(text));
  return isJsonObject(value) ? value : null;
}
