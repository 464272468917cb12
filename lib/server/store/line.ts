import { isUtf8 } from "node:buffer";
import type { RecordLine } from "@/lib/model/record";
import { storableJson } from "@/lib/server/db/rows";

/** A NUL, a surrogate, or a number with more digits than `numeric` has. A false alarm only costs time. */
const MAY_NOT_BE_JSONB = /\\u(?:0000|d[89a-f])|e[+-]?\d{4,}\s*[,}\]]|\D\d{999}/i;

/**
 * A record as one line of JSON that `jsonb` accepts. Where that takes replacing a character, the field `exact` holds
 * the true line as a string. Pass `sent` where the line's own bytes are at hand, to spare encoding it again.
 */
export function encodeLine(line: RecordLine, sent: Buffer = Buffer.from(JSON.stringify(line))): Buffer {
  if (isUtf8(sent) && !MAY_NOT_BE_JSONB.test(sent.toString("latin1"))) return sent;
  const exact = JSON.stringify(line);
  return Buffer.from(storableJson(line) === exact ? exact : storableJson({ ...line, exact }));
}

export function decodeLine(json: string): RecordLine {
  const line: RecordLine & { exact?: string } = JSON.parse(json);
  return line.exact ? JSON.parse(line.exact) : line;
}

export const splitLines = (lines: Buffer): string[] => lines.toString().split("\n").slice(0, -1);
