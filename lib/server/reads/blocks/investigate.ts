import { blocksQuerySchema, type Investigation } from "@/lib/model/api/blocks";
import type { StoredSpan } from "@/lib/model/span";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { notFound } from "@/lib/server/http";
import { readSpans } from "@/lib/server/store";
import { requireContent, type Viewer } from "@/lib/server/team";
import { describeLeads, stepOf, textOf } from "./leads";
import { listBlocks } from "./list-blocks";

const MAX_STEPS = 12;

/** Without a transcript, only the Stop hook has the model's closing words. */
function stepsAfter(blocked: StoredSpan, spans: StoredSpan[]): StoredSpan[] {
  const later = spans.slice(spans.indexOf(blocked) + 1).filter((span) => span.turnId === blocked.turnId);
  const steps = later.filter(
    (span) => span.kind === "tool" || (span.kind === "response" && span.summary && span.thread !== "side"),
  );
  if (steps.some((span) => span.kind === "response")) return steps;
  return later.filter((span) => span.kind === "tool" || (span.name === "Stop" && span.summary));
}

/** One block with the prompt behind it and the rest of its turn, which always lie in its own segment, and its leads. */
export async function investigate(db: Queryable, viewer: Viewer, session: string, id: string): Promise<Investigation> {
  await requireContent(db, viewer, session);
  const [block] = (await listBlocks(db, viewer, { ...blocksQuerySchema.parse({ session }), id })).items;
  const [place] = await db.query(sql`
    SELECT ${columns("blocks", "segment", "nextSpanId", "leads")} FROM blocks WHERE session_id = ${session} AND id = ${id}`);
  if (!block || !place) throw notFound("This session has no such block.");
  const [segment] = await readSpans(db, session, { from: place.segment, to: place.segment });
  const spans = segment?.spans ?? [];
  const spanOf = (spanId: string | null | undefined) => spans.find((span) => span.id === spanId);
  const [blocked, next] = [spanOf(block.spanId), spanOf(place.nextSpanId)];
  const after = blocked ? stepsAfter(blocked, spans) : [];
  const file = blocked?.target?.path?.split(/[\\/]/).findLast(Boolean) ?? null;
  const leads = await describeLeads(db, session, place.leads ?? [], file);
  return {
    ...block,
    attempt: blocked?.kind === "tool" ? textOf(blocked) : block.kind === "prompt" ? null : block.summary,
    file,
    prompt: promptOf(
      block.kind === "prompt" ? blocked : spanOf(blocked?.turnId),
      block.kind === "prompt" ? block.reason : null,
    ),
    next: leads.find(({ spanId }) => spanId === place.nextSpanId) ?? (next ? stepOf(next) : null),
    leads,
    after: after.slice(0, MAX_STEPS).map(stepOf),
    afterTotal: after.length,
  };
}

/** A blocked prompt's span has the reason appended, for search. */
function promptOf(turn: StoredSpan | undefined, reason: string | null): string | null {
  const text = turn?.text ?? turn?.summary ?? "";
  return (reason && text.endsWith(reason) ? text.slice(0, -reason.length).trimEnd() : text) || null;
}
