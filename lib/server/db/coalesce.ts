import { setTimeout as sleep } from "node:timers/promises";
import type { Queryable } from "./types";

/** A run that hangs on a dead connection holds up the next for no longer than this. */
const LONGEST_WAIT_MS = 250;

interface Lane<Item, Result> {
  /** The run that callers can still join. */
  next?: { items: Item[]; result: Promise<Result> };
  free: Promise<unknown>;
}

/**
 * Lets callers share a statement: those who come while one runs are served together by the next. A lone caller does
 * not wait, and no answer is older than its question, so this is no cache.
 */
export function coalesce<Item, Result>(run: (db: Queryable, items: Item[]) => Promise<Result>) {
  const lanes = new WeakMap<Queryable, Lane<Item, Result>>();

  function schedule(db: Queryable, lane: Lane<Item, Result>) {
    const items: Item[] = [];
    const turn = lane.free.then(() => {
      lane.next = undefined;
    });
    const result = turn.then(() => run(db, items));
    // Settles with no value, so that the lane keeps nothing alive.
    lane.free = turn.then(async () => {
      await Promise.race([result.catch(() => {}), sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
    });
    return { items, result };
  }

  return (db: Queryable, item: Item): Promise<Result> => {
    const lane = lanes.get(db) ?? { free: Promise.resolve() };
    lanes.set(db, lane);
    lane.next ??= schedule(db, lane);
    lane.next.items.push(item);
    return lane.next.result;
  };
}
