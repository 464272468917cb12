import { sumOf } from "@/lib/common/lists";
import { fold } from "@/lib/common/text-match";
import type { EventsPage, EventsQuery, ListedEvent } from "@/lib/model/api/events";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor } from "@/lib/server/http";
import { PAGE_BYTES } from "@/lib/server/store";
import type { Viewer } from "@/lib/server/team";
import { positionOf, positionSchema } from "./event-keys";
import { eventScope } from "./event-scope";
import { withOutcomes } from "./outcomes";
import { payloadHolds } from "./payload-text";
import { cursorAfter, describeEvent, type ReadEvent, readEvents } from "./read-events";
import { trialMistakes, tryHook } from "./try-hook";

/** No index knows what a payload holds, so a page reads this many events at most and leaves the rest to the next. */
const MAX_READ = 5000;
const LARGEST_BATCH = 2000;

export async function listHookEvents(db: Queryable, viewer: Viewer, query: EventsQuery): Promise<EventsPage> {
  const scope = eventScope(viewer, query);
  const start = decodeCursor(query.cursor, positionSchema);
  const needle = fold(query.q ?? "");
  const isTrial = Boolean(query.matcher || query.if);
  const isWanted = ({ line }: ReadEvent) =>
    line ? !needle || payloadHolds(line.payload, needle) : query.expired && !needle;

  const items: ListedEvent[] = [];
  let first: ReadEvent | undefined;
  let last: ReadEvent | undefined;
  let [count, eventsLeft, bytesLeft] = [query.limit, MAX_READ, PAGE_BYTES];
  while (items.length < query.limit && count > 0 && bytesLeft > 0) {
    const batch = await readEvents(db, scope, last ? positionOf(last) : start, count, bytesLeft);
    const wanted = batch.filter(isWanted);
    const verdicts = isTrial ? await tryHook(db, query, wanted) : [];
    first ??= batch[0];
    last = batch.at(-1) ?? last;
    for (const [index, event] of wanted.entries()) {
      if (query.onlyFiring && verdicts[index] === false) continue;
      items.push({ ...describeEvent(event), ...(!query.payloads && { payload: null }), fires: verdicts[index] });
      if (items.length < query.limit) continue;
      last = event;
      break;
    }
    if (batch.length < count || !last?.hasOlder) break;
    eventsLeft -= count;
    bytesLeft -= sumOf(batch, (event) => event.bytes);
    count = Math.min(count * 4, LARGEST_BATCH, eventsLeft);
  }
  return {
    items: query.outcomes ? await withOutcomes(db, items) : items,
    nextCursor: cursorAfter(last),
    read: first && last ? { newestAt: first.at.toISOString(), oldestAt: last.at.toISOString() } : null,
    mistakes: isTrial ? trialMistakes(query) : [],
  };
}
