import { z } from "zod";
import { DAY_MS, HOUR_MS } from "@/lib/common/time";
import type { Queryable } from "@/lib/server/db";
import { readSetting, writeSetting } from "@/lib/server/settings";

const SETTING = "trusted-time";

/** Small beside the shortest period, a day. */
const HARMLESS_GAP_MS = HOUR_MS;
/** An owner who saves a period has seen what it removes, but may not notice a clock that is in another year. */
const LONGEST_CONFIRMED_GAP_MS = 60 * DAY_MS;

const trustedTimeSchema = z.object({
  trustedMs: z.number(),
  /** The clock's last reading. */
  clockMs: z.number(),
  /** A step of the clock that is not believed yet, and how long the server has run since. */
  gap: z.object({ ms: z.number(), ranMs: z.number() }).nullable(),
});

export type TrustedTime = z.infer<typeof trustedTimeSchema>;

const believed = (clockMs: number): TrustedTime => ({ trustedMs: clockMs, clockMs, gap: null });

export const waitFor = (gapMs: number): number => Math.min(gapMs / 100, DAY_MS);

/**
 * At first a machine that was off and a clock that jumped look the same, but a wrong clock gets put right. So time
 * passes as the server runs, and a gap counts once the clock has stood by it for a while.
 * `ranMs` is this process's running time since its last reading, which no setting of the clock changes.
 */
export function advance(before: TrustedTime, clockMs: number, ranMs: number): TrustedTime {
  // Several processes must not each count the same minute.
  const passedMs = Math.max(0, Math.min(ranMs, clockMs - before.clockMs));
  const trustedMs = before.trustedMs + passedMs;
  const aheadMs = clockMs - trustedMs;
  if (aheadMs <= HARMLESS_GAP_MS) return believed(clockMs);
  if (!before.gap || aheadMs < before.gap.ms - HARMLESS_GAP_MS) {
    return { trustedMs, clockMs, gap: { ms: aheadMs, ranMs: 0 } };
  }
  const gap = { ms: before.gap.ms, ranMs: before.gap.ranMs + passedMs };
  if (gap.ranMs < waitFor(gap.ms)) return { trustedMs, clockMs, gap };
  // A gap that came meanwhile has a wait of its own.
  return advance({ trustedMs: trustedMs + gap.ms, clockMs, gap: null }, clockMs, 0);
}

const load = (db: Queryable) => readSetting(db, SETTING, trustedTimeSchema);

/** For data that holds no reading yet, the arrival of its last record stands in. */
async function firstReading(db: Queryable, clock: Date): Promise<TrustedTime> {
  const { _max: last } = await db.prisma.chunk.aggregate({ _max: { receivedAt: true } });
  return believed((last.receivedAt ?? clock).getTime());
}

export async function noteClock(db: Queryable, clock: Date, ranMs: number) {
  const before = (await load(db)) ?? (await firstReading(db, clock));
  const after = advance(before, clock.getTime(), ranMs);
  await writeSetting(db, SETTING, after);
  return { before, after };
}

export async function confirmClock(db: Queryable, clock: Date): Promise<void> {
  const stored = await load(db);
  if (stored?.gap && clock.getTime() - stored.trustedMs <= LONGEST_CONFIRMED_GAP_MS)
    await writeSetting(db, SETTING, believed(clock.getTime()));
}

/** The time from which retention counts back. It is never later than the clock. */
export async function trustedNow(db: Queryable, clock: Date): Promise<Date> {
  const stored = await load(db);
  return stored ? new Date(advance(stored, clock.getTime(), 0).trustedMs) : clock;
}
