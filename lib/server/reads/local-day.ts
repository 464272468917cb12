import { DAY_MS } from "@/lib/common/time";
import { BUCKET_MS, bucketOf } from "@/lib/model/usage";
import { type Sql, sql } from "@/lib/server/db";
import { wallClock } from "@/lib/server/wall-clock";

/** Before Claude Code existed. Earlier times come from a wrong clock, and take this day's offset. */
const FIRST_MS = Date.UTC(2024, 0);
const STEP_MS = 14 * DAY_MS;
const MAX_REMEMBERED_ZONES = 100;

interface Offsets {
  changes: Date[];
  /** One more than there are changes. */
  seconds: number[];
  untilMs: number;
}

const remembered = new Map<string, Offsets>();

function findOffsets(timeZone: string, untilMs: number): Offsets {
  const { offsetMs } = wallClock(timeZone);
  const found: Offsets = { changes: [], seconds: [offsetMs(FIRST_MS) / 1000], untilMs };
  for (let startMs = FIRST_MS; startMs < untilMs; startMs += STEP_MS) {
    let [low, high] = [startMs, startMs + STEP_MS];
    const offset = offsetMs(high);
    if (offset / 1000 === found.seconds.at(-1)) continue;
    while (high - low > BUCKET_MS) {
      const middle = bucketOf((low + high) / 2);
      if (offsetMs(middle) === offset) high = middle;
      else low = middle;
    }
    found.changes.push(new Date(high));
    found.seconds.push(offset / 1000);
  }
  return found;
}

function offsetsOf(timeZone: string): Offsets {
  const known = remembered.get(timeZone);
  if (known && known.untilMs > Date.now() + 365 * DAY_MS) return known;
  if (remembered.size >= MAX_REMEMBERED_ZONES) remembered.clear();
  const offsets = findOffsets(timeZone, Date.now() + 2 * 365 * DAY_MS);
  remembered.set(timeZone, offsets);
  return offsets;
}

/**
 * The date of a timestamp in a time zone. The offsets come from Node and not from AT TIME ZONE: a Postgres server may
 * lack names that browsers send, such as Asia/Calcutta, and reads "+09:00" with the opposite sign.
 */
export function localDay(at: Sql, timeZone?: string): Sql {
  return dateOfMidnight(localMidnight(at, timeZone));
}

/** That date as its midnight in UTC. It is quicker to group many rows by this, and to make dates of the groups. */
export function localMidnight(at: Sql, timeZone = "UTC"): Sql {
  const { changes, seconds } = offsetsOf(timeZone);
  const intervals = seconds.map((offset) => `${offset} seconds`);
  const offset =
    changes.length === 0
      ? sql`${intervals[0]}::interval`
      : sql`(${intervals}::interval[])[width_bucket(${at}, ${changes}::timestamptz[]) + 1]`;
  return sql`date_bin('1 day', ${at} + ${offset}, 'epoch')`;
}

export const dateOfMidnight = (midnight: Sql): Sql =>
  sql`(DATE '1970-01-01' + (date_part('epoch', ${midnight}) / 86400)::int)`;
