import { inPiecesUpTo } from "@/lib/common/lists";
import type { RecordLine } from "@/lib/model/record";
import { columns, computed, type Queryable, type Sql, sql } from "@/lib/server/db";
import { decodeLine } from "./line";

const READ_BYTES = 4 * 1024 * 1024;
/** A page of large records ends early. */
export const PAGE_BYTES = 16_000_000;

/** A session's records that have their content, by time and then id. `where` tests the columns of `records`. */
export const listRecordKeys = (db: Queryable, sessionId: string, where: Sql, limit?: number) =>
  db.query(sql`
    SELECT ${columns("records", "id", "at")}, ${computed<{ bytes: number }>({ bytes: sql`line_bytes` })} FROM records
    WHERE session_id = ${sessionId} AND group_id IS NOT NULL AND (${where}) ORDER BY at, id LIMIT ${limit ?? null}`);

/** By time and then id. Those whose content has expired are left out. */
export async function readRecordsById(db: Queryable, sessionId: string, ids: string[]): Promise<RecordLine[]> {
  const json = sql`(SELECT convert_from(substr(lines, line_start, line_bytes), 'UTF8') FROM payload_groups g
    WHERE g.session_id = r.session_id AND g.id = r.group_id)`;
  const rows = await db.query(sql`
    SELECT ${computed<{ json: string }>({ json })}
    FROM records r WHERE session_id = ${sessionId} AND id = ANY(${ids}) AND group_id IS NOT NULL ORDER BY at, id`);
  return rows.map((row) => {
    const { id, at, source = "hook", context, payload } = decodeLine(row.json);
    return { id, at: new Date(at).toISOString(), source, context, payload };
  });
}

/** Of any sessions, in the order of `keys`, with a gap where the content has expired. Each group is opened once. */
export async function readRecordsByKey(
  db: Queryable,
  keys: { sessionId: string; id: string }[],
): Promise<(RecordLine | undefined)[]> {
  const found: (RecordLine | undefined)[] = keys.map(() => undefined);
  const line = computed<{ place: number; json: string }>({
    place: sql`line.place`,
    json: sql`convert_from(substr(opened.lines, line.start, line.bytes), 'UTF8')`,
  });
  const rows = await db.query(sql`
    SELECT ${line} FROM (
      SELECT array_agg(place::int) AS places, array_agg(line_start) AS starts, array_agg(line_bytes) AS sizes,
        (SELECT substr(lines, 1, max(r.line_start + r.line_bytes)) FROM payload_groups g
          WHERE g.session_id = r.session_id AND g.id = r.group_id) AS lines
      FROM unnest(${keys.map((key) => key.sessionId)}::text[], ${keys.map((key) => key.id)}::text[])
        WITH ORDINALITY AS wanted(session_id, id, place)
      JOIN records r ON r.session_id = wanted.session_id AND r.id = wanted.id
      WHERE r.group_id IS NOT NULL GROUP BY r.session_id, r.group_id OFFSET 0
    ) opened, unnest(places, starts, sizes) AS line(place, start, bytes)`);
  for (const { place, json } of rows) found[place - 1] = decodeLine(json);
  return found;
}

/** The records of `listRecordKeys`, read a few megabytes at a time. */
export async function* readRecords(db: Queryable, sessionId: string, where = sql`true`): AsyncGenerator<RecordLine> {
  for (const keys of inPiecesUpTo(READ_BYTES, await listRecordKeys(db, sessionId, where), (key) => key.bytes)) {
    const ids = keys.map((key) => key.id);
    yield* await readRecordsById(db, sessionId, ids);
  }
}
