import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/common/time";
import { advance, type TrustedTime } from "./trusted-time";

const [MONTH_MS, YEAR_MS] = [30 * DAY_MS, 365 * DAY_MS];

/** Each step moves the clock, as a pause or a wrong setting does, and then runs the server. Gives how far trust lags. */
function lagAfter(steps: [moveMs: number, runMs: number][], processes = 1): number {
  let time: TrustedTime = { trustedMs: 0, clockMs: 0, gap: null };
  for (const [moveMs, runMs] of steps) {
    time = advance(time, time.clockMs + moveMs, 0);
    for (let ranMs = 0; ranMs < runMs; ranMs += MINUTE_MS / processes)
      time = advance(time, time.clockMs + MINUTE_MS / processes, MINUTE_MS);
  }
  return time.clockMs - time.trustedMs;
}

// biome-ignore format: a table
test.each<[string, [number, number][], number]>([
  ["a restart", [[5 * MINUTE_MS, 0]], 0],
  ["a night, ten minutes later", [[16 * HOUR_MS, 10 * MINUTE_MS]], 0],
  ["a month off, at first", [[MONTH_MS, 7 * HOUR_MS]], MONTH_MS],
  ["a month off, after a working day", [[MONTH_MS, 8 * HOUR_MS]], 0],
  ["a month off, after two short days", [[MONTH_MS, 4 * HOUR_MS], [20 * HOUR_MS, 4 * HOUR_MS]], 0],
  ["a year ahead, over many starts", [[YEAR_MS, HOUR_MS], [0, HOUR_MS], [0, 21 * HOUR_MS]], YEAR_MS],
  ["a year ahead and put right", [[YEAR_MS, HOUR_MS], [-YEAR_MS, 0]], 0],
  ["a year ahead twice", [[YEAR_MS, 20 * HOUR_MS], [-YEAR_MS, 0], [YEAR_MS, 20 * HOUR_MS]], YEAR_MS],
  ["a jump just before a real gap counts", [[MONTH_MS, 7 * HOUR_MS], [YEAR_MS, 20 * HOUR_MS]], YEAR_MS],
  ["a year off, after a day", [[YEAR_MS, DAY_MS]], 0],
  ["a clock set back", [[-YEAR_MS, 0]], 0],
])("%s", (_name, steps, lagMs) => {
  expect(lagAfter(steps)).toBe(lagMs);
});

test("more processes do not shorten the wait", () => {
  expect(lagAfter([[MONTH_MS, 7 * HOUR_MS]], 4)).toBe(MONTH_MS);
});
