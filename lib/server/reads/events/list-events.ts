import { inPiecesUpTo, sumOf } from "@/lib/common/lists";
import { fold } from "@/lib/common/text-match";
import type { EventsPage, EventsQuery, HookEvent } from "@/lib/model/api/events";
import type { JsonObject } from "@/lib/model/record";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor, encodeCursor } from "@/lib/server/http";
import { PAGE_BYTES, readRecordsByKey } from "@/lib/server/store";
import type { Viewer } from "@/lib/server/team";
import { type EventKey, listEventKeys, positionOf, positionSchema, whereEvents } from "./event-keys";
import { sessionsOf } from "./event-sessions";
import { payloadHolds, summaryOf } from "./payload-text";

/** No index knows what a payload holds, so a page reads this many events at most and leaves the rest to the next. */
const MAX_READ = 5000;
const LARGEST_BATCH = 2000;

const bytesOf = (key: EventKey) => key.bytes ?? 0;

export async function listHookEvents(db: Queryable, viewer: Viewer, query: EventsQuery): Promise<EventsPage> {
  const where = whereEvents(viewer, query);
  const needle = fold(query.q ?? "");
  const found: { key: EventKey; payload?: JsonObject }[] = [];
  let position = decodeCursor(query.cursor, positionSchema);
  let [read, bytesLeft, hasMore] = [0, PAGE_BYTES, true];

  for (let count = query.limit; hasMore && found.length < query.limit; count = Math.min(LARGEST_BATCH, count * 4)) {
    const keys = await listEventKeys(db, where, position, count + 1);
    const [batch = []] = inPiecesUpTo(bytesLeft, keys.slice(0, count), bytesOf);
    const lines = await readRecordsByKey(db, batch);
    hasMore = keys.length > 0;
    for (const [index, key] of batch.entries()) {
      if (found.length === query.limit) break;
      [position, hasMore] = [positionOf(key), index + 1 < keys.length];
      const payload = lines[index]?.payload;
      if (payload ? !needle || payloadHolds(payload, needle) : query.expired && !needle) found.push({ key, payload });
    }
    read += batch.length;
    bytesLeft -= sumOf(batch, bytesOf);
    if (read >= MAX_READ || batch.length < count || bytesLeft <= 0) break;
  }

  const sessions = await sessionsOf(
    db,
    found.map(({ key }) => key),
  );
  const items = found.flatMap(({ key: { id, at, sessionId, event, tool }, payload }): HookEvent | [] => {
    const session = sessions.get(sessionId);
    if (!session) return [];
    const content = { summary: payload ? summaryOf(payload) : null, payload: (query.payloads && payload) || null };
    return { id, at: at.toISOString(), ...session, event, tool, expired: !payload, ...content };
  });
  return {
    items,
    nextCursor: hasMore ? encodeCursor(position) : null,
    readBackTo: position?.[0].toISOString() ?? null,
  };
}
