import type { SessionDetail } from "@/lib/model/api/sessions";
import type { RecordLine } from "@/lib/model/record";
import type { Queryable } from "@/lib/server/db";
import { sql } from "@/lib/server/db";
import { readRecords } from "@/lib/server/store";
import type { Viewer } from "@/lib/server/team";
import { mayReadUnshared } from "@/lib/server/team";
import { listSegments, readSegments, toSpan } from "../timeline/segments";

async function recordIdsOnTimeline(db: Queryable, sessionId: string): Promise<string[]> {
  const ids = new Set<string>();
  for await (const { spans } of readSegments(db, sessionId, await listSegments(db, sessionId))) {
    for (const id of spans.flatMap((span) => span.recordIds)) ids.add(id);
  }
  return [...ids];
}

/**
 * A session's records, for a viewer who has passed `requireContent`. Sharing a fork does not share its parent, whose
 * conversation the fork's transcript and telemetry repeat. So of those two, sharing opens only what its timeline shows.
 */
async function* readableRecords(db: Queryable, viewer: Viewer, sessionId: string): AsyncGenerator<RecordLine> {
  const readsAll = await db.query(sql`
    SELECT 1 FROM session_owners t JOIN sessions s ON s.session_id = t.session_id
    WHERE t.session_id = ${sessionId} AND (NOT s.is_fork OR ${mayReadUnshared(viewer)})`);
  if (readsAll.length > 0) return yield* readRecords(db, sessionId);
  const shown = await recordIdsOnTimeline(db, sessionId);
  yield* readRecords(db, sessionId, sql`source IN ('hook', 'collector') OR id = ANY(${shown})`);
}

async function* spansOf(db: Queryable, sessionId: string) {
  for await (const { spans } of readSegments(db, sessionId, await listSegments(db, sessionId))) {
    for (const span of spans) yield { ...toSpan(span), recordIds: span.recordIds };
  }
}

async function* listed(name: string, items: AsyncIterable<unknown>): AsyncGenerator<string> {
  let separator = "";
  yield `,\n"${name}": [`;
  for await (const item of items) {
    yield `${separator}\n${JSON.stringify(item)}`;
    separator = ",";
  }
  yield "\n]";
}

/** One JSON document, an item to a line. Each record is a line that `POST /api/v1/events` takes. */
export async function* sessionJson(db: Queryable, session: SessionDetail, viewer: Viewer): AsyncGenerator<string> {
  yield `{\n"session": ${JSON.stringify(session)}`;
  yield* listed("spans", spansOf(db, session.id));
  yield* listed("records", readableRecords(db, viewer, session.id));
  yield "\n}\n";
}
