import { fold } from "@/lib/common/text-match";
import type { StoredSpan } from "@/lib/model/span";
import { idOf, textsOf } from "./fields";
import { signatureOf } from "./signature";

interface Segment {
  sessionId: string;
  segment: number;
  at: number;
  /** Only the last segment is written again when a title changes, so it holds the session's own fields. */
  isLast: boolean;
  title?: string;
  spans: StoredSpan[];
}

/** A folded query holds no line break, so it never matches across two fields. */
export function foldedLines(fields: (string | undefined)[]): string {
  const distinct = [...new Set(fields)].filter((field) => field !== undefined);
  return `\n${distinct.map(fold).join("\n")}\n`;
}

/** A row of `search_segments`. */
export function searchRow({ title, spans, ...key }: Segment) {
  const ids = foldedLines([key.isLast ? key.sessionId : undefined, ...spans.map(idOf)]);
  const text = foldedLines([key.isLast ? title : undefined, ...spans.flatMap(textsOf)]);
  return { ...key, ids, text, signature: signatureOf(ids + text) };
}
