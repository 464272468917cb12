import type { SearchQuery } from "@/lib/model/api/search";
import { FACETS } from "@/lib/model/facet";
import { columns, computed, empty, type Queryable, type RowOf, type Sql, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { equalsFilter } from "../filters";
import { whereSessions } from "../sessions/where-sessions";
import { type TimedOut, timedOutAt } from "../timeline/timed-out";
import { mayHold } from "./signature";

const CANDIDATE = sql`${columns("search_segments found", "at", "sessionId", "segment", "isLast")},
  ${columns("sessions s", "title", "project", "personId")}`;
export type Candidate = RowOf<typeof CANDIDATE> & { timedOut: TimedOut };

const NEWEST_FIRST = sql`at DESC, session_id DESC, segment DESC`;

/** A common word fills a page from a few segments, and a rare one needs a segment for each item. */
const FIRST_BATCH = 8;
const LARGEST_BATCH = 128;

/** Materialised for Citus, as in `mayRead`. */
function inChosenSessions(query: SearchQuery): Sql {
  if (!FACETS.some((facet) => query[facet])) return sql`TRUE`;
  return sql`session_id IN (
    WITH chosen AS MATERIALIZED (SELECT session_id FROM sessions s WHERE ${whereSessions(query)}) SELECT session_id FROM chosen)`;
}

/** The segments that the viewer may read and that may hold the needle in a span up to `throughMs`, by their ends. */
export async function* candidatesFor(
  db: Queryable,
  viewer: Viewer,
  query: SearchQuery,
  needle: string,
  throughMs: number,
): AsyncGenerator<Candidate> {
  const hasBegun = Number.isFinite(throughMs) ? sql`start_at <= ${new Date(throughMs)}` : sql`TRUE`;
  // CASE fixes the order of the tests, cheapest first. It also hides how selective they are, so that the planner
  // walks the index from the newest segment and stops at the limit, and does not test every signature to sort them.
  const where = sql`
    CASE WHEN ${hasBegun} AND ${inChosenSessions(query)} AND ${mayRead(viewer, sql`session_id`)} THEN ${mayHold(needle)} END
    ${equalsFilter(sql`session_id`, query.session)} ${query.from ? sql`AND at >= ${new Date(query.from)}` : empty}`;
  let after = empty;
  for (let count = FIRST_BATCH; ; count = Math.min(LARGEST_BATCH, count * 4)) {
    const batch = await db.query(sql`
      SELECT ${CANDIDATE}, ${computed<{ timedOut: TimedOut }>({ timedOut: timedOutAt(new Date()) })}
      FROM (
        SELECT at, session_id, segment, is_last FROM search_segments
        WHERE ${where} ${after} ORDER BY ${NEWEST_FIRST} LIMIT ${count}
      ) found JOIN sessions s USING (session_id) ORDER BY ${NEWEST_FIRST}`);
    yield* batch;
    const last = batch[count - 1];
    if (!last) return;
    after = sql`AND (at, session_id, segment) < (${last.at}, ${last.sessionId}, ${last.segment})`;
  }
}
