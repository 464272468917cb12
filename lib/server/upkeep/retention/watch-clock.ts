import { HOUR_MS, MINUTE_MS } from "@/lib/common/time";
import { computed, type Db, queryOne, sql } from "@/lib/server/db";
import { type Job, wakeJob } from "@/lib/server/jobs";
import { log } from "@/lib/server/log";
import { misdatedJob } from "@/lib/server/projection/last-activity";
import { takeBackFutureMarks } from "./future-marks";
import { retentionJob } from "./retention";
import { noteClock, waitFor } from "./trusted-time";

let checkedAtMs: number | undefined;

/** Runs before the server takes its first record, and then every minute. */
export async function checkClock(db: Db): Promise<void> {
  // A Postgres server has a clock of its own, and both would have to be wrong.
  const earlier = computed<{ clock: Date }>({ clock: sql`least(now(), ${new Date()})` });
  const { clock } = await queryOne(db, sql`SELECT ${earlier}`);
  const [previousMs, atMs] = [checkedAtMs, performance.now()];
  const { before, after } = await noteClock(db, clock, atMs - (previousMs ?? atMs));
  checkedAtMs = atMs;

  if (after.gap && after.gap.ms !== before.gap?.ms) {
    const [gapHours, waitMinutes] = [after.gap.ms / HOUR_MS, waitFor(after.gap.ms) / MINUTE_MS].map(Math.round);
    log.info({ gapHours, waitMinutes }, "the clock has moved on since the server last ran, and retention waits");
  }
  const hasStepped = Math.abs(after.clockMs - before.clockMs) > HOUR_MS;
  if (previousMs === undefined || hasStepped) await takeBackFutureMarks(db, new Date());
  if (hasStepped) wakeJob(misdatedJob.name);
  if (after.trustedMs - before.trustedMs > HOUR_MS) wakeJob(retentionJob.name);
}

export const clockJob: Job = { name: "clock", everyMs: MINUTE_MS, run: checkClock };
