import { HOUR_MS, MINUTE_MS } from "@/lib/common/time";
import { computed, type Db, type Queryable, queryOne, sql } from "@/lib/server/db";
import { type Job, wakeJob } from "@/lib/server/jobs";
import { log } from "@/lib/server/log";
import { misdatedJob } from "@/lib/server/projection/last-activity";
import { retentionJob } from "./retention";
import { noteClock, waitFor } from "./trusted-time";

/**
 * Takes back the marks of expiry that a wrong clock left in the future, where they would strip or drop every new record.
 * Content has then expired as far as it is really gone. A session that was removed may be imported again.
 */
export async function takeBackFutureMarks(db: Queryable, now: Date): Promise<void> {
  await db.query(sql`
    UPDATE session_owners s SET content_expired_through = (
      SELECT max(least(last_at, ${now})) FROM chunks c
      WHERE c.session_id = s.session_id AND texts IS NULL AND first_at <= ${now})
    WHERE content_expired_through > ${now}`);
  // Not null, which would make its tombstone that of a deletion.
  await db.prisma.sessionOwner.updateMany({
    where: { figuresExpiredThrough: { gt: now } },
    data: { figuresExpiredThrough: new Date(0) },
  });
}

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
