import type { RecordLine } from "@/lib/model/record";
import { type Queryable, sql } from "@/lib/server/db";
import { readRecords } from "@/lib/server/store";
import { mayReadUnshared, type Viewer } from "@/lib/server/team";
import { listSegments, readSegments } from "./segments";

async function recordIdsOnTimeline(db: Queryable, sessionId: string): Promise<Set<string>> {
  const ids = new Set<string>();
  for await (const { spans } of readSegments(db, sessionId, await listSegments(db, sessionId))) {
    for (const id of spans.flatMap((span) => span.recordIds)) ids.add(id);
  }
  return ids;
}

/**
 * A session's records, for a viewer who has passed `requireContent`. Sharing a fork does not share its parent, whose
 * conversation the fork's transcript and telemetry repeat. So of those two, sharing opens only what its timeline shows.
 */
export async function* readableRecords(db: Queryable, viewer: Viewer, sessionId: string): AsyncGenerator<RecordLine> {
  const readsAll = await db.query(sql`
    SELECT 1 FROM session_owners t JOIN sessions s ON s.session_id = t.session_id
    WHERE t.session_id = ${sessionId} AND (NOT s.is_fork OR ${mayReadUnshared(viewer)})`);
  const shown = readsAll.length > 0 ? null : await recordIdsOnTimeline(db, sessionId);
  for await (const line of readRecords(db, sessionId)) {
    if (!shown || line.source === "hook" || line.source === "collector" || shown.has(line.id)) yield line;
  }
}
