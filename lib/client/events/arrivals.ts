import type { EventsPage, ListedEvent } from "@/lib/model/api/events";

/** Beyond this, the list starts again from its newest page, so that drawing it never gets slower. */
const MAX_ROWS = 300;

export const keyOf = ({ sessionId, id }: Pick<ListedEvent, "sessionId" | "id">): string =>
  JSON.stringify([sessionId, id]);

/** Whether every event since `shown` was read has been looked at for `newest`. */
export const reachesBack = (newest: EventsPage, shown: EventsPage): boolean =>
  newest.nextCursor === null || (!!newest.read && !!shown.read && newest.read.oldestAt < shown.read.newestAt);

export function without(events: ListedEvent[], known: ListedEvent[]): ListedEvent[] {
  const keys = new Set(known.map(keyOf));
  return events.filter((event) => !keys.has(keyOf(event)));
}

/** Puts the newest page above what is shown, which keeps its cursor. It never leaves a gap between the two. */
export function withArrivals(shown: EventsPage, newest: EventsPage): EventsPage {
  const { read, nextCursor } = newest;
  if (!read || nextCursor === null || !reachesBack(newest, shown)) return newest;
  const items = [...newest.items, ...without(shown.items, newest.items).filter(({ at }) => at <= read.oldestAt)];
  if (items.length > MAX_ROWS) return newest;
  const oldestAt = shown.read?.oldestAt ?? read.oldestAt;
  return { ...newest, items, nextCursor: shown.nextCursor, read: { ...read, oldestAt } };
}
