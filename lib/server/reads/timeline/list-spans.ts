import { z } from "zod";
import type { Page } from "@/lib/model/api/page";
import type { SessionListQuery } from "@/lib/model/api/timeline";
import type { StoredSpan } from "@/lib/model/span";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import type { SpanSegment } from "@/lib/server/store";
import { listSegments, readSegments, touching } from "./segments";

export interface PlacedSpan {
  span: StoredSpan;
  segment: SpanSegment;
}

const cursorSchema = z.tuple([z.number(), z.number(), z.string()]);

/** A live session's spans move within their segment, so a cursor names its span and not a position. */
function spansAfter({ segment, spans }: SpanSegment, cursor: z.infer<typeof cursorSchema> | null): StoredSpan[] {
  if (cursor?.[0] !== segment) return spans;
  const index = spans.findIndex(({ id }) => id === cursor[2]);
  return index >= 0 ? spans.slice(index + 1) : spans.filter(({ startMs }) => startMs >= cursor[1]);
}

/** One page of spans, for which only the segments that hold it are read. `choose` takes a segment's at a time. */
export async function listChosenSpans(
  db: Queryable,
  sessionId: string,
  { limit, from = -Infinity, to = Infinity, ...query }: SessionListQuery,
  choose: (spans: StoredSpan[], segment: SpanSegment) => StoredSpan[] | Promise<StoredSpan[]>,
): Promise<Page<PlacedSpan>> {
  const cursor = decodeCursor(query.cursor, cursorSchema);
  const entries = touching(await listSegments(db, sessionId), from, to).filter(
    ({ segment }) => segment >= (cursor?.[0] ?? 0),
  );
  const found: PlacedSpan[] = [];
  for await (const segment of readSegments(db, sessionId, entries, limit + 1)) {
    const inPeriod = spansAfter(segment, cursor).filter(({ startMs }) => startMs >= from && startMs < to);
    for (const span of await choose(inPeriod, segment)) found.push({ span, segment });
    if (found.length > limit) break;
  }
  return toPage(found, limit, ({ span, segment }) => [segment.segment, span.startMs, span.id]);
}

export const listSpans = (
  db: Queryable,
  sessionId: string,
  query: SessionListQuery,
  wanted: (span: StoredSpan) => boolean = () => true,
): Promise<Page<PlacedSpan>> => listChosenSpans(db, sessionId, query, (spans) => spans.filter(wanted));
