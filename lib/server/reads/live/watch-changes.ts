import { setTimeout as sleep } from "node:timers/promises";
import type { Change } from "@/lib/model/live";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { log } from "@/lib/server/log";
import { singleton } from "@/lib/server/singleton";

const POLL_MS = 200;
const RETRY_MS = 5000;
/** Transactions commit out of order and machines' clocks differ, so a row can appear with an older time than one already seen. */
const WINDOW_MS = 60_000;
/** A change that a new listener has not seen can be this much older than its data. */
const CATCH_UP_MS = 3000;
const MAX_ROWS = 500;

interface Derived {
  id: string;
  at: Date;
}

const versionOf = ({ id, at }: Derived) => `${id} ${at.getTime()}`;

type Listener = (change: Change) => void;

interface Watch {
  /** With the time from which each has yet to be told of changes. It is Infinity once it has caught up. */
  listeners: Map<Listener, number>;
  polling: boolean;
}

const watches = singleton("watches", () => new WeakMap<Queryable, Watch>());

function recentlyDerived(db: Queryable): Promise<Derived[]> {
  return db.query(sql`
    SELECT ${columns("sessions", "sessionId AS id", "derivedAt AS at")}
    FROM sessions WHERE derived_at > ${new Date(Date.now() - WINDOW_MS)}
    ORDER BY derived_at DESC, session_id LIMIT ${MAX_ROWS}`);
}

function announce({ listeners }: Watch, rows: Derived[], seen: Set<string> | null): void {
  for (const [listener, missedFromMs] of listeners) {
    const isNews = (row: Derived) => (seen !== null && !seen.has(versionOf(row))) || row.at.getTime() > missedFromMs;
    const sessionIds = rows.filter(isNews).map((row) => row.id);
    listeners.set(listener, Infinity);
    if (sessionIds.length > 0) listener({ sessionIds: rows.length < MAX_ROWS ? sessionIds : null });
  }
}

async function poll(db: Queryable, watch: Watch): Promise<void> {
  let seen: Set<string> | null = null;
  watch.polling = true;
  while (watch.listeners.size > 0) {
    let pauseMs = POLL_MS;
    try {
      const rows = await recentlyDerived(db);
      announce(watch, rows, seen);
      seen = new Set(rows.map(versionOf));
    } catch (err) {
      log.warn({ err }, "could not look for changed sessions");
      pauseMs = RETRY_MS;
    }
    await sleep(pauseMs, undefined, { ref: false });
  }
  watch.polling = false;
}

/**
 * Reports the sessions that any app process has derived anew, until the returned function is called. One poll serves
 * all of a process's listeners, since LISTEN works neither on the embedded database nor through PgBouncer.
 * `behindMs` is the age of the data that the listener has.
 */
export function watchChanges(db: Queryable, behindMs: number, listener: Listener): () => void {
  const watch = watches.get(db) ?? { listeners: new Map(), polling: false };
  watches.set(db, watch);
  watch.listeners.set(listener, Date.now() - behindMs - CATCH_UP_MS);
  if (!watch.polling) void poll(db, watch);
  return () => watch.listeners.delete(listener);
}
