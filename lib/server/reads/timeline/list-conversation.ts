import type { SessionListQuery } from "@/lib/model/api/timeline";
import { isMessage, isPrompt } from "@/lib/model/span";
import type { Queryable } from "@/lib/server/db";
import { readMessage } from "@/lib/sources/detail";
import { listSpans } from "./list-spans";
import { toSpan } from "./segments";
import { recordsOf } from "./span-records";

/** Prompts and replies in full. A response that only called tools has nothing to read, and is left out. */
export async function listConversation(db: Queryable, sessionId: string, query: SessionListQuery) {
  const { items, nextCursor } = await listSpans(
    db,
    sessionId,
    query,
    (span) => isMessage(span) && (isPrompt(span) || span.summary !== undefined),
  );
  const recordsFor = await recordsOf(db, sessionId, items);
  return {
    items: items.map(({ span }) => ({ span: toSpan(span), ...readMessage(span, recordsFor(span)) })),
    nextCursor,
  };
}
