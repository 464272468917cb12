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

export const decodeSpans = unpackJson<StoredSpan[]>;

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
