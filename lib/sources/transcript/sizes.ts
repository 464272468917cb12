import { sumOf, wordList } from "@/lib/common/lists";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { contentText } from "../fields";

/** Stands in a payload where a text was taken out. */
export interface Size {
  chars: number;
}

const isSize = (value: unknown): value is Size => isJsonObject(value) && typeof value.chars === "number";

/** The length of all the text in a value, whether it is still there or was taken out. */
export function charsIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (isSize(value)) return value.chars;
  return typeof value === "object" && value !== null ? sumOf(Object.values(value), charsIn) : 0;
}

/** The length of a message's block as the model gets it. */
export const blockChars = ({ text, thinking, content, input }: JsonObject): number =>
  charsIn([text, thinking, contentText(content), JSON.stringify(input)]);

export const sizeOf = (value: unknown): Size => ({ chars: charsIn(value) });

const jsonSizeOf = (value: unknown): Size => (isSize(value) ? value : { chars: JSON.stringify(value ?? "").length });

const NAMES = new Set(
  wordList(`type name names path filename filePath displayPath planFilePath media_type mimeType server uri modelId
    addedNames removedNames addedTypes removedTypes`),
);

/** These reach the model as JSON, so their keys and brackets count too. */
const JSON_FIELDS = new Set(["schema", "input_schema", "input"]);

const mapFields = (object: JsonObject, map: (value: unknown, field: string) => unknown): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([field, value]) => [field, map(value, field)]));

/** The same shape, with a size in place of each text that is no name. */
export function namesAndSizes(value: unknown, field = ""): unknown {
  if (JSON_FIELDS.has(field)) return jsonSizeOf(value);
  if (typeof value === "string") return NAMES.has(field) ? value : sizeOf(value);
  if (Array.isArray(value)) return value.map((item) => namesAndSizes(item, field));
  return isJsonObject(value) ? mapFields(value, namesAndSizes) : value;
}

export const isMedia = (block: JsonObject): boolean => block.type === "image" || block.type === "document";

/** In whatever row they turn up, these hold a system prompt, a tool's schema or a file. */
const BULK_FIELDS = new Set(wordList("systemPrompt schema input_schema base64"));
const LONGEST_TEXT_CHARS = 8192;
const LONGEST_FIELD_CHARS = 32_768;

const isFile = (object: JsonObject): boolean =>
  "content" in object && ("path" in object || "filePath" in object || "filename" in object);

function trimmed(value: unknown, field = ""): unknown {
  if (BULK_FIELDS.has(field)) return namesAndSizes(value, field);
  if (typeof value === "string") return value.length > LONGEST_TEXT_CHARS ? sizeOf(value) : value;
  if (Array.isArray(value)) return value.map((item) => trimmed(item));
  if (!isJsonObject(value)) return value;
  return isMedia(value) || isFile(value) ? namesAndSizes(value) : mapFields(value, trimmed);
}

/**
 * For fields of which nothing is known. One that is too long gives way to its size as a whole, since redaction comes
 * later and would miss a secret that was cut in half.
 */
export function withoutBulk(fields: JsonObject): JsonObject {
  return mapFields(fields, (value, field) => {
    const kept = field === "content" && isFile(fields) ? namesAndSizes(value) : trimmed(value, field);
    return typeof kept === "object" && jsonSizeOf(kept).chars > LONGEST_FIELD_CHARS ? jsonSizeOf(value) : kept;
  });
}
