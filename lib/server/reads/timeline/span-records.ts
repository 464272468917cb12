import type { RecordLine } from "@/lib/model/record";
import type { StoredSpan } from "@/lib/model/span";
import type { Queryable } from "@/lib/server/db";
import { notFound } from "@/lib/server/http";
import { readRecordsById } from "@/lib/server/store";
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
  const ids = placed.flatMap(({ span }) => span.recordIds);
  const lines = await readRecordsById(db, sessionId, ids);
  return ({ recordIds }) => {
    const own = new Set(recordIds);
    return lines.filter((line) => own.has(line.id));
  };
}
