import type { SpanDetail } from "@/lib/model/api/timeline";
import type { Section } from "@/lib/model/detail";
import { toUsd } from "@/lib/model/usage";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import { readRecordsById } from "@/lib/server/store";
import { sectionsOf } from "@/lib/sources/detail";
import { textSection } from "@/lib/sources/detail/sections";
import { getUsage } from "./get-usage";
import type { PlacedSpan } from "./list-spans";
import { contentExpiredThrough, toSpan } from "./segments";
import { findSpan } from "./span-records";

export async function blockOf(db: Queryable, sessionId: string, { span, segment }: PlacedSpan) {
  if (!span.blockId) return null;
  const [block] = await db.query(sql`
    SELECT ${columns("blocks", "reason", "rule", "hook", "layer", "aftermath")} FROM blocks
    WHERE session_id = ${sessionId} AND segment = ${segment.segment} AND id = ${span.blockId}`);
  return block ?? null;
}

async function settlementOf(
  db: Queryable,
  sessionId: string,
  { span, segment }: PlacedSpan,
): Promise<SpanDetail["settlement"]> {
  if (span.kind !== "switch" && span.kind !== "resume") return null;
  const [row] = await db.query(sql`
    SELECT ${columns("switches", "settledSpanId AS spanId", "writtenTokens", "actualNanos")} FROM switches
    WHERE session_id = ${sessionId} AND segment = ${segment.segment} AND id = ${span.id}`);
  if (!row?.spanId || row.writtenTokens === null) return null;
  return { spanId: row.spanId, writtenTokens: row.writtenTokens, actualUsd: toUsd(row.actualNanos) };
}

async function failedGuardsOf(
  db: Queryable,
  sessionId: string,
  { span, segment }: PlacedSpan,
): Promise<SpanDetail["failedGuards"]> {
  if (span.kind !== "tool") return [];
  // Only uneventful runs lack a span.
  const run = computed<{ spanId: string; timedOut: boolean }>({
    spanId: sql`span_id`,
    timedOut: sql`outcome = 'timed_out'`,
  });
  return db.query(sql`
    SELECT ${run}, ${columns("hook_runs", "command")} FROM hook_runs
    WHERE session_id = ${sessionId} AND segment = ${segment.segment} AND tool_use_id = ${span.id} AND failed_open
    ORDER BY position`);
}

/** A block's reason leads, unless the message that the model got already gives it. */
export function withReason(sections: Section[], reason: string | null | undefined): Section[] {
  const isGiven = sections.some(
    (section) => section.type === "text" && section.isError && section.text.includes(reason?.trim() ?? ""),
  );
  return isGiven ? sections : [...textSection("Reason", "code", reason, { isError: true }), ...sections];
}

export async function getSpanDetail(
  db: Queryable,
  sessionId: string,
  spanId: string,
  nearMs?: number,
): Promise<SpanDetail> {
  const placed = await findSpan(db, sessionId, spanId, nearMs);
  const { span } = placed;
  const records = await readRecordsById(db, sessionId, span.recordIds);
  const block = await blockOf(db, sessionId, placed);
  return {
    span: toSpan(span),
    sections: withReason(sectionsOf(span, records), block?.reason),
    usage: await getUsage(db, sessionId, placed),
    block,
    failedGuards: await failedGuardsOf(db, sessionId, placed),
    settlement: await settlementOf(db, sessionId, placed),
    recordCount: records.length,
    contentExpired: records.length < span.recordIds.length && (await contentExpiredThrough(db, sessionId)) !== null,
  };
}
