import type { Span, StoredSpan } from "@/lib/model/span";
import { columns, type Queryable, type RowOf, sql } from "@/lib/server/db";
import { readSpans, type SpanSegment } from "@/lib/server/store";
import { closeTimedOut, readTimedOut } from "./timed-out";

const ENTRY = columns("segments", "segment", "startAt", "endAt", "spanCount");
export type SegmentEntry = RowOf<typeof ENTRY>;

export const listSegments = (db: Queryable, sessionId: string): Promise<SegmentEntry[]> =>
  db.query(sql`SELECT ${ENTRY} FROM segments WHERE session_id = ${sessionId} ORDER BY segment`);

/** A span can start a little before its segment's first record, so the segment after `toMs` counts too. */
export const touching = (entries: SegmentEntry[], fromMs = -Infinity, toMs = Infinity): SegmentEntry[] =>
  entries.filter(
    ({ endAt }, index) => endAt.getTime() >= fromMs && (entries[index - 1]?.startAt.getTime() ?? -Infinity) <= toMs,
  );

/** Reads consecutive segments as they are asked for, enough for `spansPerRead` at a time. */
export async function* readSegments(
  db: Queryable,
  sessionId: string,
  entries: SegmentEntry[],
  spansPerRead = 2000,
): AsyncGenerator<SpanSegment> {
  const timedOut = await readTimedOut(db, sessionId, new Date());
  let from: number | undefined;
  let spans = 0;
  for (const entry of entries) {
    // The first of a read may be all but used up, so it does not count.
    if (from !== undefined) spans += entry.spanCount;
    from ??= entry.segment;
    if (spans < spansPerRead && entry !== entries.at(-1)) continue;
    for (const segment of await readSpans(db, sessionId, { from, to: entry.segment }))
      yield { ...segment, spans: closeTimedOut(segment.spans, timedOut) };
    [from, spans] = [undefined, 0];
  }
}

export function toSpan({ recordIds: _records, text: _text, target: _target, cwd: _cwd, ...span }: StoredSpan): Span {
  return span;
}

export async function contentExpiredThrough(db: Queryable, sessionId: string): Promise<Date | null> {
  const [row] = await db.query(sql`
    SELECT ${columns("session_owners", "contentExpiredThrough AS at")} FROM session_owners WHERE session_id = ${sessionId}`);
  return row?.at ?? null;
}
