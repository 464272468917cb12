import { CUT_MARK } from "@/lib/common/mask";
import { isDeeperThan } from "@/lib/common/nesting";
import { MAX_NESTING, MAX_RECORD_BYTES } from "@/lib/model/limits";
import { isJsonObject, type RecordLine } from "@/lib/model/record";

/** Leaves room for the levels that the record's own envelope adds. */
const MAX_DEPTH = MAX_NESTING - 4;
/** Ids and names are shorter than this, so they are never cut. */
const MIN_KEPT_CHARS = 256;
const TOO_DEEP = `${CUT_MARK}nested too deeply]`;

interface Limits {
  chars: number;
  items: number;
}

function cut(value: unknown, limits: Limits, levels: number): unknown {
  if (typeof value === "string") {
    if (value.length <= limits.chars) return value;
    const kept = value.slice(0, limits.chars).replace(/[\ud800-\udbff]$/, "");
    return `${kept}\n${CUT_MARK}${value.length - kept.length} more characters]`;
  }
  if (typeof value !== "object" || value === null) return value;
  if (levels === 0) return TOO_DEEP;
  if (Array.isArray(value)) {
    const kept = value.slice(0, limits.items).map((item) => cut(item, limits, levels - 1));
    return kept.length === value.length ? kept : [...kept, `${CUT_MARK}${value.length - kept.length} more items]`];
  }
  const entries = Object.entries(value);
  const kept = entries.slice(0, limits.items).map(([key, item]) => [key, cut(item, limits, levels - 1)]);
  if (kept.length < entries.length) kept.push(["…", `${CUT_MARK}${entries.length - kept.length} more fields]`]);
  return Object.fromEntries(kept);
}

function cutPayload(line: RecordLine, limits: Limits): RecordLine {
  const payload = cut(line.payload, limits, MAX_DEPTH);
  return isJsonObject(payload) ? { ...line, payload } : line;
}

/** Comes before anything that walks a payload, since JSON can nest deeper than the call stack. */
export function limitNesting(line: RecordLine): RecordLine {
  return isDeeperThan(line.payload, MAX_DEPTH) ? cutPayload(line, { chars: Infinity, items: Infinity }) : line;
}

const fits = (json: string, maxBytes: number) => json.length * 3 <= maxBytes || Buffer.byteLength(json) <= maxBytes;

/**
 * One line of a batch. The longest strings and lists of a larger record are cut and marked.
 * Redact first: half a secret is no longer recognised as one.
 */
export function encodeRecord(line: RecordLine, maxBytes = MAX_RECORD_BYTES): string {
  let json = JSON.stringify(line);
  for (let chars = Math.floor(maxBytes * 0.9); !fits(json, maxBytes) && chars >= MIN_KEPT_CHARS; chars >>= 1) {
    json = JSON.stringify(cutPayload(line, { chars, items: Math.max(64, chars >> 4) }));
  }
  return json;
}
