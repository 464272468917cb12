import { z } from "zod";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { Page, PageQuery } from "@/lib/model/api/page";
import type { StoredSpan } from "@/lib/model/span";
import { columns, computed, empty, type Queryable, type RowOf, type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { decodeSpans } from "@/lib/server/store";
import { closeTimedOut, type TimedOut, timedOutAt } from "../timeline/timed-out";

const SEGMENT_COLUMNS = sql`${columns("search_segments found", "at", "sessionId", "segment", "isLast")},
  ${columns("sessions s", "title", "project", "personId")}`;
export type FoundSegment = RowOf<typeof SEGMENT_COLUMNS>;

const NEWEST_FIRST = sql`at DESC, session_id DESC, segment DESC`;

/** A common word fills a page from a few segments, and a rare one needs a segment for each item. */
const FIRST_BATCH = 8;
const LARGEST_BATCH = 128;

/** A segment, and how many of its items are still to be served. A live segment grows at the other end. */
const positionSchema = z.tuple([
  z.iso.datetime().pipe(z.coerce.date()),
  filterValueSchema,
  z.int32(),
  z.int32().min(0),
]);
type Position = z.infer<typeof positionSchema>;

function after([at, sessionId, segment, left]: Position): Sql {
  return sql`AND (at, session_id, segment) ${left > 0 ? sql`<=` : sql`<`} (${at}, ${sessionId}, ${segment})`;
}

function itemsLeft({ at, sessionId, segment }: FoundSegment, position: Position | null): number | undefined {
  const isSame = position?.[0].getTime() === at.getTime() && position[1] === sessionId && position[2] === segment;
  return isSame ? position[3] : undefined;
}

/**
 * Pages through spans across sessions, newest segment first. Spans are not rows, so `where` can only find their
 * segments, in `search_segments`. `pick` gives a segment's items, oldest first.
 */
export async function pageOfSpans<Item>(
  db: Queryable,
  { limit, cursor }: PageQuery,
  where: Sql,
  pick: (spans: StoredSpan[], segment: FoundSegment) => Item[],
): Promise<Page<Item>> {
  const picked: { item: Item; position: Position }[] = [];
  let position = decodeCursor(cursor, positionSchema);
  for (let count = FIRST_BATCH; picked.length <= limit; count = Math.min(LARGEST_BATCH, count * 4)) {
    const batch = await db.query(sql`
      SELECT ${SEGMENT_COLUMNS}, ${columns("segments g", "spans")},
        ${computed<{ timedOut: TimedOut }>({ timedOut: timedOutAt(new Date()) })}
      FROM (
        SELECT at, session_id, segment, is_last FROM search_segments
        WHERE ${where} ${position ? after(position) : empty} ORDER BY ${NEWEST_FIRST} LIMIT ${count}
      ) found
      JOIN segments g USING (session_id, segment) JOIN sessions s USING (session_id) ORDER BY ${NEWEST_FIRST}`);
    for (const found of batch) {
      if (picked.length > limit) break;
      const key = [found.at, found.sessionId, found.segment] as const;
      const spans = closeTimedOut(await decodeSpans(found.spans), found.timedOut);
      const items = pick(spans, found).slice(0, itemsLeft(found, position));
      for (const [left, item] of [...items.entries()].reverse()) picked.push({ item, position: [...key, left] });
      position = [...key, 0];
    }
    if (batch.length < count) break;
  }
  const { items, nextCursor } = toPage(picked, limit, (one) => one.position);
  return { items: items.map((one) => one.item), nextCursor };
}
