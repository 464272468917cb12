import { tzOffset } from "@date-fns/tz/tzOffset";
import { tzScan } from "@date-fns/tz/tzScan";
import { memoise } from "@/lib/common/memoise";
import { BUCKET_MS } from "@/lib/model/usage";
import { type Sql, sql } from "@/lib/server/db";

/** As Postgres gives it: a day such as 2027-01-02, or the start of a quarter hour. */
export type TimeStep = string | Date;

/** The step of a chart that a row's `at` falls in. */
export function timeStep({ step, tz }: { step: "day" | "quarter-hour"; tz?: string }): Sql {
  return step === "day" ? localDay(sql`at`, tz) : sql`date_bin(${`${BUCKET_MS} ms`}::interval, at, 'epoch')`;
}

export const stepText = (step: TimeStep): string => (typeof step === "string" ? step : step.toISOString());

/** Before Claude Code existed. Earlier times come from a wrong clock, and take this day's offset. */
const FIRST_DAY = new Date("2024-01-01");

/** A zone's changes of offset until a year, and its offsets, of which there is one more. */
const offsetsUntil = memoise((year: number) =>
  memoise((timeZone: string) => {
    const changes = tzScan(timeZone, { start: FIRST_DAY, end: new Date(Date.UTC(year, 0)) });
    const minutes = [tzOffset(timeZone, FIRST_DAY), ...changes.map(({ offset }) => offset)];
    return { changes: changes.map(({ date }) => date), intervals: minutes.map((offset) => `${offset} minutes`) };
  }),
);

/**
 * The date of a timestamp in a time zone. The offsets come from Node and not from AT TIME ZONE: a Postgres server may
 * lack names that browsers send, such as Asia/Calcutta, and reads "+09:00" with the opposite sign.
 */
export function localDay(at: Sql, timeZone?: string): Sql {
  return dateOfMidnight(localMidnight(at, timeZone));
}

/** That date as its midnight in UTC. It is quicker to group many rows by this, and to make dates of the groups. */
export function localMidnight(at: Sql, timeZone = "UTC"): Sql {
  const { changes, intervals } = offsetsUntil(new Date().getUTCFullYear() + 2)(timeZone.toLowerCase());
  const offset =
    changes.length === 0
      ? sql`${intervals[0]}::interval`
      : sql`(${intervals}::interval[])[width_bucket(${at}, ${changes}::timestamptz[]) + 1]`;
  return sql`date_bin('1 day', ${at} + ${offset}, 'epoch')`;
}

export const dateOfMidnight = (midnight: Sql): Sql =>
  sql`(DATE '1970-01-01' + (date_part('epoch', ${midnight}) / 86400)::int)`;
