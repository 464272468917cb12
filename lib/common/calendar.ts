// Days, weeks and months. Where a time zone is left out, it is this machine's, which in a browser is the viewer's.
//
// The arithmetic is done on wall times: what the zone's clock shows, held as UTC, so that all days are equally long.
// TZDate would be shorter, but where clocks change at midnight its answers depend on the zone of the machine.
import { tzOffset } from "@date-fns/tz/tzOffset";
import { UTCDateMini } from "@date-fns/utc/date/mini";
import { addDays } from "date-fns/addDays";
import { addMonths } from "date-fns/addMonths";
import { addWeeks } from "date-fns/addWeeks";
import { differenceInCalendarDays } from "date-fns/differenceInCalendarDays";
import { differenceInCalendarMonths } from "date-fns/differenceInCalendarMonths";
import { startOfDay } from "date-fns/startOfDay";
import { startOfISOWeek } from "date-fns/startOfISOWeek";
import { startOfMonth } from "date-fns/startOfMonth";
import { DAY_MS, MINUTE_MS } from "./time";

type Time = Date | number | string;

/** `to` is exclusive. */
export interface CalendarPeriod {
  from: Date;
  to: Date;
}

const UNITS = {
  day: { start: startOfDay<Date>, add: addDays<Date> },
  /** From Monday. */
  week: { start: startOfISOWeek<Date>, add: addWeeks<Date> },
  month: { start: startOfMonth<Date>, add: addMonths<Date> },
};
type Unit = keyof typeof UNITS;

export function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

/** The library keeps a formatter for each spelling of a zone, so it is given only one. */
const offsetMs = (atMs: number, timeZone?: string): number =>
  MINUTE_MS * (timeZone ? tzOffset(timeZone.toLowerCase(), new Date(atMs)) : -new Date(atMs).getTimezoneOffset());

function toWall(at: Time, timeZone?: string): Date {
  const atMs = new Date(at).getTime();
  return new UTCDateMini(atMs + offsetMs(atMs, timeZone));
}

/** A time that the clock shows twice is its first, and a skipped midnight is the moment of the jump. */
function fromWall(wall: Date, timeZone?: string): Date {
  const before = +wall - offsetMs(+wall - DAY_MS, timeZone);
  const after = +wall - offsetMs(+wall + DAY_MS, timeZone);
  const shows = (atMs: number) => +toWall(atMs, timeZone) === +wall;
  return new Date(before === after || shows(before) || !shows(after) ? before : after);
}

/** The first moment of the day, week or month that holds a time, or of the one `ahead` of it. */
export function startOf(unit: Unit, at: Time, ahead = 0, timeZone?: string): Date {
  const { start, add } = UNITS[unit];
  return fromWall(add(start(toWall(at, timeZone)), ahead), timeZone);
}

export const periodAt = (unit: Unit, at: Time, ahead = 0, timeZone?: string): CalendarPeriod => ({
  from: startOf(unit, at, ahead, timeZone),
  to: startOf(unit, at, ahead + 1, timeZone),
});

/** 2027-01-02 */
export const toDay = (at: Time, timeZone?: string): string => toWall(at, timeZone).toISOString().slice(0, 10);

/** The last day of a period that ends at `to`. */
export const lastDay = (to: Time, timeZone?: string): string => toDay(new Date(to).getTime() - 1, timeZone);

/** The first moment of a day such as 2027-01-02, if there is such a day. */
export function parseDay(day: string, timeZone?: string): Date | undefined {
  const wall = new Date(`${day}T00:00Z`);
  return wall.toJSON()?.slice(0, 10) === day ? fromWall(wall, timeZone) : undefined;
}

/** How many midnights lie between two times. */
export const daysBetween = (from: Time, to: Time): number => differenceInCalendarDays(toWall(to), toWall(from));

/**
 * The period to compare with: whole calendar months against the months before, and anything else against the same
 * stretch a whole number of days earlier. A period that is still running is compared only as far as it has come.
 */
export function previousPeriod({ from, to }: CalendarPeriod, now: Date, timeZone: string): CalendarPeriod | null {
  // A day on which the clocks skip midnight starts at 01:00, and the day that it is compared with does not.
  const wall = (at: Date) =>
    +at === +startOf("day", at, 0, timeZone) ? startOfDay(toWall(at, timeZone)) : toWall(at, timeZone);
  const [start, end, reached] = [wall(from), wall(to), wall(to < now ? to : now)];
  if (reached <= start) return null;

  const isMonths = [start, end].every((at) => +at === +startOfMonth(at));
  const earlier = isMonths
    ? addMonths(start, differenceInCalendarMonths(start, end))
    : addDays(start, -Math.ceil((+end - +start) / DAY_MS));
  const asFar = isMonths && reached >= end ? +start : Math.min(+start, +earlier + (+reached - +start));
  return { from: fromWall(earlier, timeZone), to: fromWall(new Date(asFar), timeZone) };
}
