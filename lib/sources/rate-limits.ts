import { LIMIT_WINDOWS, type RateLimits } from "@/lib/model/plan-limits";
import { objectOf } from "./fields";

/** Extra usage takes a window past 100. */
const MAX_PERCENT = 10_000;
const LAST_SECOND = Date.UTC(9999, 0) / 1000;

/** Claude Code gives the times of caches and limits in epoch seconds. */
export const epochMsOf = (seconds: unknown): number | undefined =>
  typeof seconds === "number" && seconds > 0 && seconds < LAST_SECOND ? Math.round(seconds * 1000) : undefined;

/** The windows that have both a percentage and a reset time. */
export function rateLimitsOf(value: unknown): RateLimits {
  const limits: RateLimits = {};
  for (const window of LIMIT_WINDOWS) {
    const { used_percentage: percent, resets_at: seconds } = objectOf(objectOf(value)[window]);
    const resetsAtMs = epochMsOf(seconds);
    if (typeof percent !== "number" || percent < 0 || percent > MAX_PERCENT || !resetsAtMs) continue;
    // The client multiplies a fraction by 100, which gives 56.99999999999999.
    limits[window] = { used_percentage: Number(percent.toFixed(2)), resets_at: resetsAtMs / 1000 };
  }
  return limits;
}
