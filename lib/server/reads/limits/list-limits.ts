import type { Limit } from "@/lib/model/api/limits";
import { LIMIT_WINDOWS, type LimitWindow } from "@/lib/model/plan-limits";
import type { Queryable } from "@/lib/server/db";
import { paceOf } from "./pace";
import { loadReadings } from "./readings";

async function limitOf(db: Queryable, personId: string, window: LimitWindow, nowMs: number): Promise<Limit[]> {
  const readings = await loadReadings(db, personId, window, nowMs);
  return readings.slice(-1).map(({ at, resetsAt, usedPercent }) => ({
    window,
    usedPercent: resetsAt > nowMs ? usedPercent : null,
    resetsAt: new Date(resetsAt).toISOString(),
    reportedAt: new Date(at).toISOString(),
    pace: paceOf(window, readings, nowMs),
  }));
}

/** A window that was never reported is left out. */
export async function listLimits(db: Queryable, personId: string, now: Date): Promise<Limit[]> {
  return (await Promise.all(LIMIT_WINDOWS.map((window) => limitOf(db, personId, window, now.getTime())))).flat();
}
