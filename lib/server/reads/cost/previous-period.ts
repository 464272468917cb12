import { DAY_MS } from "@/lib/common/time";
import type { Filters } from "@/lib/model/api/filters";
import { monthStart, wallClock } from "@/lib/server/wall-clock";

/**
 * The period to compare with: whole calendar months against the months before, and anything else against the same
 * stretch a whole number of days earlier. A period that is still running is compared only as far as it has come.
 */
export function previousPeriod({ from, to, tz = "UTC" }: Filters, now: Date): { from: string; to: string } | null {
  if (!from) return null;
  const clock = wallClock(tz);
  const iso = (wallMs: number) => new Date(Math.max(0, clock.fromWall(wallMs))).toISOString();
  const start = clock.toWall(Date.parse(from));
  const end = clock.toWall(to ? Date.parse(to) : now.getTime());
  const reached = Math.min(end, clock.toWall(now.getTime()));
  if (reached <= start) return null;

  if (start === monthStart(start) && end === monthStart(end)) {
    const months = Math.round((end - start) / (30.44 * DAY_MS));
    const earlier = monthStart(start, -months);
    return { from: iso(earlier), to: iso(reached === end ? start : Math.min(start, earlier + reached - start)) };
  }
  const shiftMs = Math.ceil((end - start) / DAY_MS) * DAY_MS;
  return { from: iso(start - shiftMs), to: iso(reached - shiftMs) };
}
