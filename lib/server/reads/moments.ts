import { z } from "zod";
import type { Moment, RowsQuery } from "@/lib/model/api/cost-rows";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { Page } from "@/lib/model/api/page";
import { empty, type Queryable, type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { mayRead, type Viewer } from "@/lib/server/team";
import { contentExpiredAt } from "./content-expired";

const MAX_DATE_MS = 253_402_300_799_999;
const cursorSchema = z.tuple([z.int(), filterValueSchema, z.int32(), z.int32()]);

interface Listing {
  /** A per-segment table with its alias, and the conditions on it. */
  from: Sql;
  where: Sql;
  spanId: Sql;
  /** What `sort=cost` ranks by; never null. */
  cost: Sql;
}

type Joined = Omit<Moment, "at"> & { at: Date; segment: number; position: number; rank: Date | number };

function after(query: Pick<RowsQuery, "sort" | "limit" | "cursor">, rank: Sql): Sql {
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
  query: Pick<RowsQuery, "sort" | "limit" | "cursor">,
  listing: Listing,
  describe: (row: Stored) => Item,
): Promise<Page<Moment & Item>> {
  const rank = query.sort === "cost" ? listing.cost : sql`at`;
  const way = query.sort === "time" ? sql`ASC` : sql`DESC`;
  const readable = mayRead(viewer, sql`page.session_id`);
  const rows = await db.query<Stored & Joined>(sql`
    SELECT page.*, page.session_id AS "sessionId", page.person_id AS "personId", people.name AS person,
      ${readable} AS readable, CASE WHEN ${readable} THEN sessions.title END AS title,
      ${contentExpiredAt(sql`page.session_id`, sql`page.at`)} AS "contentExpired"
    FROM (
      SELECT *, ${rank} AS rank, ${listing.spanId} AS "spanId" FROM ${listing.from}
      WHERE ${listing.where} ${after(query, rank)}
      ORDER BY rank ${way}, session_id ${way}, segment ${way}, position ${way} LIMIT ${query.limit + 1}
    ) page
    LEFT JOIN sessions ON sessions.session_id = page.session_id
    LEFT JOIN people ON people.id = page.person_id
    ORDER BY rank ${way}, page.session_id ${way}, segment ${way}, position ${way}`);
  const page = toPage(rows, query.limit, (row) => [Number(row.rank), row.sessionId, row.segment, row.position]);
  const items = page.items.map((row) => {
    const { sessionId, spanId, title, readable, contentExpired, personId, person, project, branch } = row;
    const at = row.at.toISOString();
    return {
      ...describe(row),
      at,
      sessionId,
      spanId,
      title,
      readable,
      contentExpired,
      personId,
      person,
      project,
      branch,
    };
  });
  return { items, nextCursor: page.nextCursor };
}
