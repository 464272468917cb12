import { z } from "zod";
import { inPiecesUpTo } from "@/lib/common/lists";
import type { Page, PageQuery } from "@/lib/model/api/page";
import type { RawRecord, SessionListQuery } from "@/lib/model/api/timeline";
import type { RecordLine } from "@/lib/model/record";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { listRecordKeys, PAGE_BYTES, readRecordsById } from "@/lib/server/store";
import { labelsOf } from "@/lib/sources";
import { findSpan } from "./span-records";

const cursorSchema = z.tuple([z.number().min(0).pipe(z.coerce.date()), z.string()]);

async function pageOf(db: Queryable, sessionId: string, where: Sql, query: PageQuery): Promise<Page<RecordLine>> {
  const cursor = decodeCursor(query.cursor, cursorSchema);
  const after = cursor ? sql`AND (at, id) > (${cursor[0]}, ${cursor[1]})` : sql.empty;
  const keys = await listRecordKeys(db, sessionId, sql`${where} ${after}`, query.limit + 1);
  const [fitting = []] = inPiecesUpTo(PAGE_BYTES, keys.slice(0, query.limit), (key) => key.bytes);
  const { items, nextCursor } = toPage(keys, fitting.length, ({ at, id }) => [at.getTime(), id]);
  const ids = items.map((key) => key.id);
  return { items: await readRecordsById(db, sessionId, ids), nextCursor };
}

/** The stored hook events, by time. */
export async function listEvents(db: Queryable, sessionId: string, { from = 0, to, ...query }: SessionListQuery) {
  const before = to === undefined ? sql.empty : sql`AND at < ${new Date(to)}`;
  const where = sql`source = 'hook' AND at >= ${new Date(from)} ${before}`;
  const { items, nextCursor } = await pageOf(db, sessionId, where, query);
  return { items: items.map(({ id, at, payload }) => ({ id, at, payload })), nextCursor };
}

/** The records of every source that one span was derived from. */
export async function listSpanRecords(
  db: Queryable,
  sessionId: string,
  spanId: string,
  query: PageQuery & { at?: number },
): Promise<Page<RawRecord>> {
  const { span } = await findSpan(db, sessionId, spanId, query.at);
  const { items, nextCursor } = await pageOf(db, sessionId, sql`id = ANY(${span.recordIds})`, query);
  const describe = (line: RecordLine) => ({
    id: line.id,
    at: line.at,
    source: line.source ?? "hook",
    name: labelsOf(line).name ?? "record",
    payload: line.payload,
  });
  return { items: items.map(describe), nextCursor };
}
