import type { RecordLine } from "@/lib/model/record";
import type { StoredSpan } from "@/lib/model/span";
import type { Queryable } from "@/lib/server/db";
import { notFound } from "@/lib/server/http";
import { readRecords } from "@/lib/server/store";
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

/** Nearly all of a span's records lie this close to it. The whole segment is read only for those that do not. */
const NEAR_MS = 60_000;

/** Reads the records behind neighbouring spans once, and gives each span's in time order. */
export async function recordsOf(
  db: Queryable,
  sessionId: string,
  placed: PlacedSpan[],
): Promise<(span: StoredSpan) => RecordLine[]> {
  const missing = new Set(placed.flatMap(({ span }) => span.recordIds));
  const found = new Map<string, { line: RecordLine; order: number }>();
  const whole = {
    fromMs: Math.min(...placed.map(({ segment }) => segment.startAt.getTime())),
    toMs: Math.max(...placed.map(({ segment }) => segment.endAt.getTime())),
  };
  const near = {
    fromMs: Math.max(whole.fromMs, Math.min(...placed.map(({ span }) => span.startMs)) - NEAR_MS),
    toMs: Math.min(whole.toMs, Math.max(...placed.map(({ span }) => span.startMs + (span.durationMs ?? 0))) + NEAR_MS),
  };
  for (const range of [near, whole]) {
    if (missing.size === 0) break;
    for await (const line of readRecords(db, sessionId, range)) {
      if (missing.delete(line.id)) found.set(line.id, { line, order: found.size });
      if (missing.size === 0) break;
    }
  }
  return ({ recordIds }) =>
    recordIds
      .flatMap((id) => found.get(id) ?? [])
      .sort((a, b) => Date.parse(a.line.at) - Date.parse(b.line.at) || a.order - b.order)
      .map(({ line }) => line);
}
