import { hash } from "node:crypto";
import { wordList } from "@/lib/common/lists";
import { isJsonObject, type JsonObject, type RecordLine } from "@/lib/model/record";
import { nameOf, objectOf, objectsOf, textOf } from "../fields";
import { kindOf, type Treatment } from "./row-kinds";
import { isMedia, namesAndSizes, sizeOf, withoutBulk } from "./sizes";

/** Raise this when rows that were left out come to be kept: `import` then reads every transcript again. */
export const SELECTION_VERSION = 2;

/** Fields that repeat others, or hold the client's own prompts. */
const BULK_FIELDS = ["serverClassifierContext", "toolResultForClaude", "hookTextLead", "normalizedMessages"];

/** Where these rows hold what the client put into the context, when it is no attachment. */
const CONTEXT_FIELDS = wordList("shape input replacements snapshotFiles memories");

function keepSize(holder: JsonObject, field: string): void {
  if (holder[field] !== undefined) holder[field] = namesAndSizes(holder[field], field);
}

/** Signatures, images and documents are base64 that nobody reads. */
function trimBlock(block: JsonObject): void {
  if (block.type === "thinking") block.signature = undefined;
  else if (block.type === "tool_result") objectsOf(block.content).forEach(trimBlock);
  else if (block.type === "redacted_thinking" || isMedia(block)) {
    keepSize(block, "source");
    keepSize(block, "data");
  }
}

function trimResult(result: JsonObject): void {
  // An edit's result holds the whole file beside the patch.
  if (result.originalFile) result.originalFile = undefined;
  if (result.originalFileContents) result.originalFileContents = undefined;
  if (isJsonObject(result.file)) keepSize(result.file, "base64");
}

function trim(row: JsonObject, treatment: Treatment): JsonObject {
  for (const field of BULK_FIELDS) if (field in row) row[field] = undefined;
  if (row.rendered !== undefined) row.rendered = sizeOf(row.rendered);
  if (treatment === "context") {
    for (const field of ["attachment", ...CONTEXT_FIELDS]) keepSize(row, field);
  } else if (treatment !== "read") {
    const { attachment, ...rest } = row;
    return isJsonObject(attachment) ? { ...withoutBulk(rest), attachment: withoutBulk(attachment) } : withoutBulk(row);
  }
  if (row.type === "queue-operation") row.content = undefined;
  for (const blocks of [objectOf(row.message).content, objectOf(row.attachment).prompt, row.toolUseResult]) {
    objectsOf(blocks).forEach(trimBlock);
  }
  if (isJsonObject(row.toolUseResult)) trimResult(row.toolUseResult);
  return row;
}

function idOf(row: JsonObject, treatment: Treatment): string {
  // In any other row, a `uuid` may be that of a message which the row is about.
  const isMessage = treatment === "read" || row.type === "attachment" || row.type === "system";
  const uuid = isMessage && nameOf(row.uuid)?.slice(0, 64);
  if (!uuid) return `t${hash("sha1", JSON.stringify(row), "base64url")}`;
  // A row that is written again with a later output count is news.
  const output = objectOf(objectOf(row.message).usage).output_tokens;
  return typeof output === "number" ? `${uuid}:${output}` : uuid;
}

/**
 * The record for one transcript row, or null for a row that repeats others. May trim `row` in place.
 * A row with no time of its own takes `lastAt`, that of its neighbour in the file. With neither it is left out.
 */
export function selectTranscriptRow(row: JsonObject, lastAt: string | null): RecordLine | null {
  const at = textOf(row.timestamp) ?? lastAt;
  const { treatment } = kindOf(row);
  if (!at || !textOf(row.type) || treatment === "repeat") return null;
  const payload = trim(row, treatment);
  return { id: idOf(payload, treatment), at, source: "transcript", payload };
}
