import { z } from "zod";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { Page, PageQuery } from "@/lib/model/api/page";
import type { SpanRef } from "@/lib/model/api/span-ref";
import type { StoredSpan } from "@/lib/model/span";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { decodeSpans } from "@/lib/server/store";
import { closeTimedOut, type TimedOut, timedOutAt } from "./timeline/timed-out";

/** A segment that may hold what is wanted. */
export interface Place {
  at: Date;
  sessionId: string;
  segment: number;
  title: string | null;
  project: string | null;
  /** In a ranked search, the highest comes first. */
  rank?: number;
}

interface Search<Found extends Place, Item> {
  /**
   * Selects `at`, `session_id` and `segment`, each triple once, for up to `count` places that meet `within`, in the
   * order of PLACE_ORDER. Any other column is handed to `pick`.
   */
  places(within: Sql, count: number): Sql;
  /** The places also have a `rank`, by which they are told apart, and are in RANKED_ORDER. */
  ranked?: boolean;
  /** A place's items, oldest first. */
  pick(spans: StoredSpan[], place: Found): Item[];
}

export const PLACE_ORDER = sql`at DESC, session_id DESC, segment DESC`;
export const RANKED_ORDER = sql`rank DESC, ${PLACE_ORDER}`;

/** A common word fills a page from a few segments, and a rare one needs a segment for each item. */
const FIRST_BATCH = 8;
const LARGEST_BATCH = 128;

/** A place, and how many of its items are still to be served. A live segment grows at the other end. */
const positionSchema = z.tuple([
  z.iso.datetime().pipe(z.coerce.date()),
  filterValueSchema,
  z.int32(),
  z.int32().min(0),
  z.number(),
]);
type Position = z.infer<typeof positionSchema>;

function within(position: Position | null, ranked: boolean): Sql {
  if (!position) return sql`TRUE`;
  const [at, sessionId, segment, left, rank] = position;
  const before = left > 0 ? sql`<=` : sql`<`;
  return ranked
    ? sql`(rank, at, session_id, segment) ${before} (${rank}::float8, ${at}, ${sessionId}, ${segment})`
    : sql`(at, session_id, segment) ${before} (${at}, ${sessionId}, ${segment})`;
}

function itemsLeft({ at, sessionId, segment, rank = 0 }: Place, position: Position | null): number | undefined {
  const isSame = position?.[0].getTime() === at.getTime() && position[1] === sessionId && position[2] === segment;
  return isSame && position[4] === rank ? position[3] : undefined;
}

/** Pages through spans across sessions, newest segment first. Spans are not rows, so SQL can only find their segments. */
export async function pageOfSpans<Found extends Place, Item>(
  db: Queryable,
  { limit, cursor }: PageQuery,
  { places, pick, ranked = false }: Search<Found, Item>,
): Promise<Page<Item>> {
  const found: { item: Item; position: Position }[] = [];
  let position = decodeCursor(cursor, positionSchema);
  for (let count = FIRST_BATCH; found.length <= limit; count = Math.min(LARGEST_BATCH, count * 4)) {
    const batch = await db.query<Found & { spans: Buffer; timedOut: TimedOut }>(sql`
      SELECT place.*, session_id AS "sessionId", g.spans, s.title, s.project, ${timedOutAt(new Date())} AS "timedOut"
      FROM (${places(within(position, ranked), count)}) place
      JOIN segments g USING (session_id, segment) JOIN sessions s USING (session_id)
      ORDER BY ${ranked ? RANKED_ORDER : PLACE_ORDER}`);
    for (const place of batch) {
      if (found.length > limit) break;
      const key = [place.at, place.sessionId, place.segment] as const;
      const spans = closeTimedOut(await decodeSpans(place.spans), place.timedOut);
      const items = pick(spans, place).slice(0, itemsLeft(place, position));
      for (const [left, item] of [...items.entries()].reverse())
        found.push({ item, position: [...key, left, place.rank ?? 0] });
      position = [...key, 0, place.rank ?? 0];
    }
    if (batch.length < count) break;
  }
  const { items, nextCursor } = toPage(found, limit, (one) => one.position);
  return { items: items.map((one) => one.item), nextCursor };
}

export function spanRef({ id, startMs, name, status }: StoredSpan, { sessionId, title, project }: Place): SpanRef {
  return { sessionId, sessionTitle: title, project, spanId: id, at: new Date(startMs).toISOString(), name, status };
}
