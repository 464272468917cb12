import type { InvestigatedLead, Step } from "@/lib/model/api/blocks";
import { aftermathOf, type Lead } from "@/lib/model/lead";
import type { RecordLine } from "@/lib/model/record";
import type { StoredSpan } from "@/lib/model/span";
import type { Queryable } from "@/lib/server/db";
import { sectionsOf } from "@/lib/sources/detail";
import type { PlacedSpan } from "../timeline/list-spans";
import { listSegments, readSegments, touching } from "../timeline/segments";
import { recordsOf } from "../timeline/span-records";

const OUTPUT_TITLES = ["Output", "Standard error", "Error"];
const QUOTED_LINES = 8;
const LINE_CHARS = 200;

export const textOf = ({ kind, target, summary }: StoredSpan): string | null =>
  (kind === "tool" ? (target?.command ?? target?.path ?? target?.url) : undefined) ?? summary ?? null;

export function stepOf(span: StoredSpan): Step {
  const { id: spanId, kind, name, status } = span;
  return { spanId, kind, name, status, at: new Date(span.startMs).toISOString(), text: textOf(span) };
}

/** A few lines of a call's output. A search prints much else, so they start where it first names the file. */
function quoteOf(span: StoredSpan, records: RecordLine[], file: string | null): string | null {
  const lines = sectionsOf(span, records)
    .flatMap((section) => (section.type === "text" && OUTPUT_TITLES.includes(section.title) ? section.text : []))
    .flatMap((text) => text.trimEnd().split("\n"));
  const names = (line: string) => file !== null && (line.includes(`${file}:`) || line.endsWith(`/${file}`));
  const from = lines.length > QUOTED_LINES ? Math.max(0, lines.findIndex(names)) : 0;
  const quoted = lines.slice(from, from + QUOTED_LINES).map((line) => line.slice(0, LINE_CHARS));
  return [from > 0 ? "…" : [], quoted, from + QUOTED_LINES < lines.length ? "…" : []].flat().join("\n") || null;
}

async function placeLeads(db: Queryable, sessionId: string, leads: Lead[]): Promise<Map<string, PlacedSpan>> {
  const all = leads.length > 0 ? await listSegments(db, sessionId) : [];
  const ids = new Set(leads.map(({ spanId }) => spanId));
  const placed = new Map<string, PlacedSpan>();
  for (const entry of new Set(leads.flatMap(({ at }) => touching(all, at, at)))) {
    for await (const segment of readSegments(db, sessionId, [entry])) {
      for (const span of segment.spans) if (ids.has(span.id)) placed.set(span.id, { span, segment });
    }
  }
  return placed;
}

/** A block's leads with their calls and output, which are read only now and so expire with the content. */
export async function describeLeads(db: Queryable, sessionId: string, leads: Lead[], file: string | null) {
  const placed = await placeLeads(db, sessionId, leads);
  const described: InvestigatedLead[] = [];
  for (const { spanId, kind, approvedBy, laterTurn, viaSpanId } of leads) {
    const place = placed.get(spanId);
    if (!place) continue;
    const { span, segment } = place;
    const records = span.status === "blocked" ? [] : (await recordsOf(db, sessionId, [place]))(span);
    const turn = laterTurn && segment.spans.find(({ id }) => id === span.turnId);
    described.push({
      ...stepOf(span),
      evidence: kind,
      aftermath: aftermathOf(kind) ?? null,
      output: quoteOf(span, records, file),
      approvedBy: approvedBy ?? null,
      laterTurn: laterTurn ?? false,
      prompt: turn?.summary ?? null,
      viaSpanId: viaSpanId ?? null,
    });
  }
  return described;
}
