import { z } from "zod";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { Page } from "@/lib/model/api/page";
import type { Session, SessionsQuery } from "@/lib/model/api/sessions";
import type { SessionFlag, SessionSort } from "@/lib/model/session-status";
import { computed, empty, join, type Queryable, raw, type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import type { Viewer } from "@/lib/server/team";
import { sessionsTouching } from "../changes/sessions-touching";
import { hasGap } from "./gaps";
import { sessionColumns, toSession } from "./session-row";
import { hasStatus } from "./status";
import { whereSessions } from "./where-sessions";

const FLAGS: Record<SessionFlag, Sql> = {
  blocks: sql`s.blocks > 0`,
  failures: sql`s.failed_tool_calls > 0`,
  switches: sql`s.switches > 0`,
};

function sortColumn({ sort, order }: SessionsQuery): Sql {
  // An unknown cost sorts last in both directions.
  const unknownCost = raw(String(order === "desc" ? -1 : Number.MAX_SAFE_INTEGER));
  const columns: Record<SessionSort, Sql> = {
    recent: sql`s.last_at`,
    cost: sql`coalesce(s.cost_nanos, ${unknownCost})`,
    duration: sql`s.active_ms`,
    toolCalls: sql`s.tool_calls::bigint`,
    blocks: sql`s.blocks::bigint`,
  };
  return columns[sort];
}

function afterCursor(query: SessionsQuery): Sql {
  const keySchema = query.sort === "recent" ? z.iso.datetime().pipe(z.coerce.date()) : z.int();
  const cursor = decodeCursor(query.cursor, z.tuple([z.literal(query.sort), keySchema, filterValueSchema]));
  if (!cursor) return sql`TRUE`;
  const [, key, id] = cursor;
  return sql`(${sortColumn(query)}, s.session_id) ${raw(query.order === "desc" ? "<" : ">")} (${key}, ${id})`;
}

export async function listSessions(
  db: Queryable,
  viewer: Viewer,
  query: SessionsQuery,
  now: Date,
): Promise<Page<Session>> {
  const conditions = [whereSessions(query), afterCursor(query), ...(query.has ?? []).map((flag) => FLAGS[flag])];
  if (query.idPrefix) conditions.push(sql`starts_with(s.session_id, ${query.idPrefix})`);
  if (query.gap) conditions.push(hasGap(query.gap));
  if (query.file) conditions.push(sql`s.session_id = ANY (${await sessionsTouching(db, viewer, query.file, query)})`);
  const order = sql`${sortColumn(query)} ${raw(query.order)}, s.session_id ${raw(query.order)}`;
  // The page is cut first, so that only its rows are joined and checked for access. Citus refuses it as a subquery in FROM.
  const rows = await db.query(sql`
    SELECT ${sessionColumns(viewer, now)}, ${computed<{ sortKey: unknown }>({ sortKey: sortColumn(query) })}
    FROM sessions s LEFT JOIN people p ON p.id = s.person_id
    WHERE s.session_id IN (
      SELECT session_id FROM sessions s
      WHERE ${join(conditions, " AND ")} ${query.status ? sql`AND ${hasStatus(query.status, now)}` : empty}
      ORDER BY ${order} LIMIT ${query.limit + 1}
    )
    ORDER BY ${order}`);
  const { items, nextCursor } = toPage(rows, query.limit, (row) => [query.sort, row.sortKey, row.id]);
  return { items: items.map(({ sortKey: _, ...row }) => toSession(row)), nextCursor };
}
