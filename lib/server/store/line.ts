import { isUtf8 } from "node:buffer";
import type { RecordLine } from "@/lib/model/record";
import { storableJson } from "@/lib/server/db/rows";

const NUL_OR_SURROGATE = /\\u(?:0000|d[89a-f])/i;
/** More digits than `numeric` has. It opens with four digits, so that the search can skip through other text. */
const HUGE_NUMBER = /\d\d\d\d(?:(?<=[eE][+-]?\d{4})\d*\s*[,}\]]|(?<=\D\d{4})\d{995})/;

/** A false alarm only costs time. */
function mayNotBeJsonb(json: Buffer): boolean {
  const text = json.toString("latin1");
  return !isUtf8(json) || (text.includes("\\u") && NUL_OR_SURROGATE.test(text)) || HUGE_NUMBER.test(text);
}

/**
 * A record as one line of JSON that `jsonb` accepts. Where that takes replacing a character, the field `exact` holds
 * the true line as a string. Pass `sent` where the line's own bytes are at hand, to spare encoding it again.
 */
export function encodeLine(line: RecordLine, sent: Buffer = Buffer.from(JSON.stringify(line))): Buffer {
  if (!mayNotBeJsonb(sent)) return sent;
  const exact = JSON.stringify(line);
  return Buffer.from(storableJson(line) === exact ? exact : storableJson({ ...line, exact }));
}

export function decodeLine(json: string): RecordLine {
  const line: RecordLine & { exact?: string } = JSON.parse(json);
  return line.exact ? JSON.parse(line.exact) : line;
}

export const splitLines = (lines: Buffer): string[] => lines.toString().split("\n").slice(0, -1);
