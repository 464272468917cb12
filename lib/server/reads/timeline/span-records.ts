import { compareText } from "@/lib/common/lists";
import type { RecordLine } from "@/lib/model/record";
import type { StoredSpan } from "@/lib/model/span";
import type { Queryable } from "@/lib/server/db";
import { notFound } from "@/lib/server/http";
import { readRecordsByKey } from "@/lib/server/store/read-records";
import type { PlacedSpan } from "./list-spans";
import { listSegments, readSegments, touching } from "./segments";

export async function findSpan(db: Queryable, sessionId: string, spanId: string, nearMs?: number): Promise<PlacedSpan> {
  const all = await listSegments(db, sessionId);
  for (const entries of nearMs === undefined ? [all] : [touching(all, nearMs, nearMs), all]) {
    for await (const segment of readSegments(db, sessionId, entries)) {
      const span = segment.spans.find(({ id }) => id === spanId);
      if (span) return { span, segment };
    }
  }
  throw notFound("There is no such span in this session.");
}

/** Reads the records behind many spans at once, and gives each span's in time order. */
export async function recordsOf(
  db: Queryable,
  sessionId: string,
  placed: Pick<PlacedSpan, "span">[],
): Promise<(span: StoredSpan) => RecordLine[]> {
  const keys = [...new Set(placed.flatMap(({ span }) => span.recordIds))].map((id) => ({ sessionId, id }));
  const lines = new Map((await readRecordsByKey(db, keys)).map((line, index) => [keys[index]?.id, line]));
  return ({ recordIds }) =>
    [...new Set(recordIds)]
      .flatMap((id) => lines.get(id) ?? [])
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || compareText(a.id, b.id));
}
