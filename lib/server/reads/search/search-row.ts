import type { StoredSpan } from "@/lib/model/span";

interface Segment {
  sessionId: string;
  segment: number;
  endAt: number;
  spans: StoredSpan[];
  isLast: boolean;
}

/** A row of `search_segments`. Its signature comes later, since making it would slow ingest. */
export function searchRow({ endAt, spans, ...key }: Segment) {
  const at = spans.reduce((latest, span) => Math.max(latest, span.startMs), endAt);
  const startAt = spans.reduce((earliest, span) => Math.min(earliest, span.startMs), endAt);
  return { ...key, at: Math.ceil(at), startAt: Math.floor(startAt) };
}
