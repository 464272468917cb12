import type { StoredSpan } from "@/lib/model/span";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { unpackJson } from "./codec";

export interface SpanSegment {
  segment: number;
  /** Every record behind these spans has a time in this range. */
  startAt: Date;
  endAt: Date;
  /** In time order. */
  spans: StoredSpan[];
}

/** About a page of spans. Only a very long turn makes a segment this large. */
const LARGE_SEGMENT_BYTES = 50_000;
const KEEP_LARGE_MS = 3000;
let lastLarge: { packed: Buffer; spans: Promise<StoredSpan[]>; expiry: NodeJS.Timeout } | undefined;

/**
 * A large segment is kept for a moment, or paging through it would decode all of it for every page. It is known by its
 * bytes, so it is never out of date. Callers share the result and must not change it.
 */
export function decodeSpans(packed: Buffer): Promise<StoredSpan[]> {
  if (packed.length < LARGE_SEGMENT_BYTES) return unpackJson(packed);
  const spans = lastLarge?.packed.equals(packed) ? lastLarge.spans : unpackJson<StoredSpan[]>(packed);
  clearTimeout(lastLarge?.expiry);
  const forget = () => {
    lastLarge = undefined;
  };
  lastLarge = { packed, spans, expiry: setTimeout(forget, KEEP_LARGE_MS).unref() };
  return spans;
}

/** A session's timeline by segment, from segment `from` to `to` inclusive. `segments.span_count` helps to choose. */
export async function readSpans(
  db: Queryable,
  sessionId: string,
  { from = 0, to = 2 ** 31 - 1 }: { from?: number; to?: number } = {},
): Promise<SpanSegment[]> {
  const rows = await db.query(sql`
    SELECT ${columns("segments", "segment", "startAt", "endAt", "spans")} FROM segments
    WHERE session_id = ${sessionId} AND segment BETWEEN ${from} AND ${to} ORDER BY segment`);
  return Promise.all(rows.map(async (row) => ({ ...row, spans: await decodeSpans(row.spans) })));
}
