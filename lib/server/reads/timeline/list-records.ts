import { z } from "zod";
import { compareText } from "@/lib/common/lists";
import type { Page, PageQuery } from "@/lib/model/api/page";
import type { RawRecord, SessionListQuery } from "@/lib/model/api/timeline";
import type { RecordLine } from "@/lib/model/record";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { readRecords } from "@/lib/server/store";
import { recordName } from "@/lib/sources/detail";
import { findSpan, recordsOf } from "./span-records";

/** A page of large records ends early, at the first that takes it past this size. */
const PAGE_CHARS = 16_000_000;
const cursorSchema = z.tuple([z.number().int(), z.string()]);
type Cursor = z.infer<typeof cursorSchema> | null;

async function pageOf(
  lines: AsyncIterable<RecordLine> | RecordLine[],
  cursor: Cursor,
  limit: number,
  wanted = (_: RecordLine) => true,
): Promise<Page<RecordLine>> {
  const found: RecordLine[] = [];
  let [chars, size] = [0, limit];
  for await (const line of lines) {
    const isServed = cursor !== null && (Date.parse(line.at) - cursor[0] || compareText(line.id, cursor[1])) <= 0;
    if (isServed || !wanted(line)) continue;
    if (found.push(line) > size) break;
    chars += JSON.stringify(line.payload).length;
    if (chars > PAGE_CHARS) size = found.length;
  }
  return toPage(found, size, ({ at, id }) => [Date.parse(at), id]);
}

/** The stored hook events, by time. */
export async function listEvents(
  db: Queryable,
  sessionId: string,
  { from = 0, to, limit, ...query }: SessionListQuery,
) {
  const cursor = decodeCursor(query.cursor, cursorSchema);
  const lines = readRecords(db, sessionId, {
    fromMs: Math.max(from, cursor?.[0] ?? 0),
    toMs: to === undefined ? to : to - 1,
  });
  const { items, nextCursor } = await pageOf(lines, cursor, limit, ({ source }) => source === "hook");
  return { items: items.map(({ id, at, payload }) => ({ id, at, payload })), nextCursor };
}

/** The records of every source that one span was derived from. */
export async function listSpanRecords(
  db: Queryable,
  sessionId: string,
  spanId: string,
  query: PageQuery & { at?: number },
): Promise<Page<RawRecord>> {
  const placed = await findSpan(db, sessionId, spanId, query.at);
  const lines = (await recordsOf(db, sessionId, [placed]))(placed.span);
  const { items, nextCursor } = await pageOf(lines, decodeCursor(query.cursor, cursorSchema), query.limit);
  const describe = (line: RecordLine) => ({
    id: line.id,
    at: line.at,
    source: line.source ?? "hook",
    name: recordName(line),
    payload: line.payload,
  });
  return { items: items.map(describe), nextCursor };
}
