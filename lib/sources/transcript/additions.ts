import { crc32 } from "node:zlib";
import { sumOf } from "@/lib/common/lists";
import type { Addition, Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { contentText, countOf, nameOf, objectOf, objectsOf, textOf } from "../fields";
import { attachedBy, type LabelledAddition, prefixOf } from "./attached";
import { blockChars, isMedia } from "./sizes";

/** An image costs up to about 1,500 tokens, however long its data is. */
const MEDIA_CHARS = 6000;
/** Reading a shorter file twice is not worth a word. */
const SMALLEST_REREAD_CHARS = 1000;
const NUMBERED_LINE = /^ {0,6}\d+[\t→]/;

/** The metadata level leaves the lengths in place of the text. */
function charsOf(block: JsonObject): number {
  const hasMedia = block.mediaChars !== undefined || isMedia(block) || objectsOf(block.content).some(isMedia);
  return (countOf(block.chars) ?? blockChars(block)) + (hasMedia ? MEDIA_CHARS : 0);
}

const messageChars = ({ chars, content }: JsonObject): number =>
  countOf(chars) ?? textOf(content)?.length ?? sumOf(objectsOf(content), charsOf);

const isThinking = ({ type }: JsonObject): boolean => type === "thinking" || type === "redacted_thinking";

function replyOf(message: JsonObject): LabelledAddition[] {
  const thoughts = objectsOf(message.content).filter(isThinking);
  const chars = sumOf(thoughts, charsOf);
  const tokens = countOf(objectOf(objectOf(message.usage).output_tokens_details).thinking_tokens) || undefined;
  const reply = { kind: "reply", chars: messageChars(message) - chars } as const;
  return thoughts.length > 0 || tokens ? [reply, { kind: "thinking", chars, tokens }] : [reply];
}

/** The block is what the model got. Where the output was saved to a file, the row's `toolUseResult` holds far more. */
export function resultAddition(block: JsonObject): Addition {
  const text = contentText(block.content);
  const isFile = text.length >= SMALLEST_REREAD_CHARS && NUMBERED_LINE.test(text);
  const digest = isFile ? crc32(text) : undefined;
  return { kind: "tool_result", chars: charsOf(block), digest };
}

function saidIn(row: JsonObject, first: Statement | undefined): LabelledAddition[] {
  const message = objectOf(row.message);
  const chars = messageChars(message);
  if (row.isCompactSummary) return [{ kind: "summary", chars }];
  if (first?.kind === "refusal" && row.isMeta)
    return [{ kind: "hook", chars, name: first.event, label: first.text?.hook }];
  // A skill's body is such a row too, which only its call or its turn can tell.
  if (row.isMeta && first?.kind !== "prompt")
    return [{ kind: "reminder", chars, toolUseId: nameOf(row.sourceToolUseID) }];
  return [{ kind: "prompt", chars }];
}

function additionsOf(row: JsonObject, first: Statement | undefined): LabelledAddition[] {
  switch (row.type) {
    case "assistant":
      return first?.kind === "response" ? replyOf(objectOf(row.message)) : [];
    case "user":
      // One row can hold several results, so each has its own.
      return first?.kind === "result" ? [] : saidIn(row, first);
    case "attachment":
      return attachedBy(row, first);
    case "api-request-shape":
      return prefixOf(objectOf(row.shape).system, objectOf(row.shape).tools);
    default:
      return [];
  }
}

/** Notes on a row's first statement what the row put into the model's context. */
export function withAdditions(statements: Statement[], row: JsonObject): Statement[] {
  const additions = additionsOf(row, statements[0]);
  if (additions.length === 0) return statements;
  statements[0] ??= { kind: "seen" };
  const [first] = statements;
  first.adds = additions;
  if (additions.some(({ label }) => label)) {
    first.text = { ...first.text, labels: additions.map(({ label }) => label ?? null) };
    first.adds = additions.map(({ label: _label, ...addition }) => addition);
  }
  return statements;
}
