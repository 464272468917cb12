import { fold } from "@/lib/common/text-match";
import { columns, type Db, type RowOf, sql } from "@/lib/server/db";
import type { Job } from "@/lib/server/jobs";
import { readSpans } from "@/lib/server/store";
import { SignatureBuilder } from "./signature";
import { idOf, readSpanTexts } from "./span-texts";

const SEGMENTS_PER_ROUND = 16;

const UNSIGNED = sql`${columns("search_segments g", "sessionId", "segment", "isLast")},
  ${columns("sessions s", "title", "derivedAt")}`;

/** The end of a live session is derived again with each event, which would throw its signature away. */
export const IS_AT_REST = sql`(NOT is_last OR at NOT BETWEEN now() - interval '2 minutes' AND now() + interval '2 minutes')`;

/** An import or a rebuild is under way, and people are waiting to see it. Live events never stop, so they do not count. */
const HAS_BACKLOG = sql`EXISTS (SELECT FROM pending
  WHERE (first_at IS NULL OR first_at < now() - interval '10 minutes') AND queued_at > now() - interval '10 minutes')`;

async function signatureOf(db: Db, { sessionId, segment, isLast, title }: RowOf<typeof UNSIGNED>): Promise<Buffer> {
  const builder = new SignatureBuilder();
  if (isLast) for (const text of [sessionId, title ?? ""]) builder.add(fold(text));
  const [stored] = await readSpans(db, sessionId, { from: segment, to: segment });
  for await (const { span, texts } of readSpanTexts(db, sessionId, stored?.spans ?? [])) {
    for (const text of new Set([idOf(span) ?? "", ...texts.map((one) => one.text)])) builder.add(fold(text));
  }
  return builder.build();
}

/** Gives signatures to the segments that lack one, newest first. Until then search is complete, but slower. */
export async function signSegments(db: Db, stopping?: AbortSignal): Promise<void> {
  for (let signed = 1; signed > 0; ) {
    signed = 0;
    const due = await db.query(sql`
      SELECT ${UNSIGNED} FROM (
        SELECT at, session_id, segment, is_last FROM search_segments
        WHERE signature IS NULL AND ${IS_AT_REST} AND NOT ${HAS_BACKLOG} ORDER BY at DESC LIMIT ${SEGMENTS_PER_ROUND}
      ) g JOIN sessions s USING (session_id)`);
    for (const row of due) {
      if (stopping?.aborted) return;
      const signature = await signatureOf(db, row);
      // If the session was derived again meanwhile, this may be the signature of text that has changed or gone.
      const written = await db.query(sql`
        UPDATE search_segments g SET signature = ${signature} FROM sessions s
        WHERE g.session_id = ${row.sessionId} AND g.segment = ${row.segment} AND g.signature IS NULL
          AND s.session_id = g.session_id AND s.derived_at = ${row.derivedAt}
        RETURNING 1`);
      signed += written.length;
    }
  }
}

export const signaturesJob: Job = { name: "signatures", everyMs: 3000, run: signSegments };
