import { z } from "zod";
import type { Moment, RowsQuery } from "@/lib/model/api/cost-rows";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { Page } from "@/lib/model/api/page";
import {
  columns,
  computed,
  empty,
  orNull,
  type Queryable,
  type Row,
  type Select,
  type Sql,
  sql,
} from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { mayRead, type Viewer } from "@/lib/server/team";
import { teamOf } from "./teams";

const MAX_DATE_MS = 253_402_300_799_999;
const cursorSchema = z.tuple([z.int(), filterValueSchema, z.int32(), z.int32()]);

interface Listing<Stored> {
  /** A per-segment table with its alias, what to select from it, and the conditions on it. */
  from: Sql;
  select: Select<Stored>;
  where: Sql;
  /** By default `span_id`. */
  spanId?: Sql;
  /** What `sort=cost` ranks by; never null. */
  cost?: Sql;
}

/** The columns that all such tables have. */
type SegmentRow = Pick<
  Row<"requests">,
  "sessionId" | "segment" | "position" | "at" | "personId" | "project" | "branch"
>;

type Paging = Pick<RowsQuery, "sort" | "limit" | "cursor">;

function after(query: Paging, rank: Sql): Sql {
  const cursor = decodeCursor(query.cursor, cursorSchema);
  if (!cursor) return empty;
  const [number, sessionId, segment, position] = cursor;
  const value = query.sort === "cost" ? number : new Date(Math.min(Math.max(number, -MAX_DATE_MS / 5), MAX_DATE_MS));
  const beyond = query.sort === "time" ? sql`>` : sql`<`;
  return sql`AND (${rank}, session_id, segment, position) ${beyond} (${value}, ${sessionId}, ${segment}, ${position})`;
}

/** One page of a table's rows, each with the session, person and timeline row that it belongs to. */
export async function listMoments<Stored, Item>(
  db: Queryable,
  viewer: Viewer,
  query: Paging,
  { from, select, where, spanId = sql`span_id`, cost = sql`0` }: Listing<Stored>,
  describe: (row: Stored & Moment) => Item,
): Promise<Page<Item>> {
  const rank = query.sort === "cost" ? cost : sql`at`;
  const way = query.sort === "time" ? sql`ASC` : sql`DESC`;
  const readable = mayRead(viewer, sql`page."sessionId"`);
  const ofSession = computed<Pick<Moment, "readable" | "title" | "contentExpired" | "team">>({
    team: teamOf(sql`page."sessionId"`, sql`page.at`),
    readable,
    title: sql`CASE WHEN ${readable} THEN sessions.title END`,
    contentExpired: sql`coalesce(o.content_expired_through >= page.at, false)`,
  });
  const ofRow = computed<SegmentRow & { rank: Date | number; spanId: string }>({
    sessionId: sql`session_id`,
    segment: sql`segment`,
    position: sql`position`,
    at: sql`at`,
    personId: sql`person_id`,
    project: sql`project`,
    branch: sql`branch`,
    rank,
    spanId,
  });
  const order = sql`rank ${way}, "sessionId" ${way}, segment ${way}, position ${way}`;
  const rows = await db.query(sql`
    SELECT page.*, ${ofSession}, ${orNull(columns("people", "name AS person"))}
    FROM (SELECT ${ofRow}, ${select as Sql} FROM ${from} WHERE ${where} ${after(query, rank)} ORDER BY ${order} LIMIT ${query.limit + 1}) page
    LEFT JOIN sessions ON sessions.session_id = page."sessionId"
    LEFT JOIN session_owners o ON o.session_id = page."sessionId"
    LEFT JOIN people ON people.id = page."personId"
    ORDER BY ${order}`);
  const page = toPage(rows, query.limit, (row) => [Number(row.rank), row.sessionId, row.segment, row.position]);
  const items = page.items.map(({ at, rank: _rank, segment: _segment, position: _position, ...row }) =>
    describe({ at: at.toISOString(), ...(row as typeof row & Stored) }),
  );
  return { items, nextCursor: page.nextCursor };
}
