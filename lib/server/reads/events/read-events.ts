import { inPiecesUpTo } from "@/lib/common/lists";
import type { HookEvent } from "@/lib/model/api/events";
import type { RecordLine } from "@/lib/model/record";
import type { Queryable } from "@/lib/server/db";
import { encodeCursor } from "@/lib/server/http";
import { PAGE_BYTES, readRecordsByKey } from "@/lib/server/store";
import { isMetadataOnly } from "@/lib/sources/sanitize";
import { type EventKey, listEventKeys, type Position, positionOf } from "./event-keys";
import type { EventScope } from "./event-scope";
import { type EventSession, sessionsOf } from "./event-sessions";
import { summaryOf } from "./payload-text";

export interface ReadEvent extends EventKey {
  session: EventSession;
  /** Absent once it has expired. */
  line?: RecordLine;
  hasOlder: boolean;
}

/** The next `count` events before a position, newest first, or as many as fit into `bytes`: at least one. */
export async function readEvents(
  db: Queryable,
  scope: EventScope,
  before: Position | null,
  count: number,
  bytes = PAGE_BYTES,
): Promise<ReadEvent[]> {
  const keys = await listEventKeys(db, scope, before, count + 1);
  const [batch] = inPiecesUpTo(bytes, keys.slice(0, count), (key) => key.bytes ?? 0);
  if (!batch) return [];
  const [lines, sessions] = await Promise.all([readRecordsByKey(db, batch), sessionsOf(db, batch)]);
  return batch.flatMap((key, index) => {
    const session = sessions.get(key.sessionId);
    return session ? { ...key, session, line: lines[index], hasOlder: index + 1 < keys.length } : [];
  });
}

export const cursorAfter = (last: ReadEvent | undefined): string | null =>
  last?.hasOlder ? encodeCursor(positionOf(last)) : null;

export function describeEvent({ id, at, sessionId, event, tool, session, line }: ReadEvent): HookEvent {
  const { sessionTitle, project, personId, person } = session;
  const metadataOnly = line !== undefined && isMetadataOnly(line);
  const summary = line && !metadataOnly ? summaryOf(line.payload) : null;
  const content = { summary, expired: !line, metadataOnly, payload: line?.payload ?? null };
  return { id, at: at.toISOString(), sessionId, sessionTitle, project, personId, person, event, tool, ...content };
}
