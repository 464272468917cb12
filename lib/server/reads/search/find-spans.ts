import { fold, holds } from "@/lib/common/text-match";
import type { Page } from "@/lib/model/api/page";
import type { SessionListQuery } from "@/lib/model/api/timeline";
import { spanHolds } from "@/lib/model/find";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { listChosenSpans, type PlacedSpan } from "../timeline/list-spans";
import { mayHold } from "./signature";
import { readSpanTexts } from "./span-texts";

/** Find in a session: the spans that search would match, and those whose name, model or id holds the text. */
export async function findSpans(
  db: Queryable,
  sessionId: string,
  query: SessionListQuery,
  text: string,
): Promise<Page<PlacedSpan>> {
  const needle = fold(text);
  const rows = await db.query(sql`
    SELECT ${columns("search_segments", "segment")} FROM search_segments
    WHERE session_id = ${sessionId} AND NOT ${mayHold(needle)}`);
  const ruledOut = new Set(rows.map(({ segment }) => segment));

  return listChosenSpans(db, sessionId, query, async (spans, segment) => {
    const matched = new Set(spans.filter((span) => spanHolds(span, needle)));
    const unread = ruledOut.has(segment.segment) ? [] : spans.filter((span) => !matched.has(span));
    for await (const { span, texts } of readSpanTexts(db, sessionId, unread, segment.spans)) {
      if (texts.some((one) => holds(one.text, needle))) matched.add(span);
    }
    return spans.filter((span) => matched.has(span));
  });
}
