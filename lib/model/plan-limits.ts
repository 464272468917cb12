import { DAY_MS, HOUR_MS } from "@/lib/common/time";

/** The windows of a subscription for which Claude Code reports a percentage. */
export const LIMIT_WINDOWS = ["five_hour", "seven_day"] as const;
export type LimitWindow = (typeof LIMIT_WINDOWS)[number];

export const WINDOW_MS: Record<LimitWindow, number> = { five_hour: 5 * HOUR_MS, seven_day: 7 * DAY_MS };

export const WINDOW_NAMES: Record<LimitWindow, string> = { five_hour: "5-hour limit", seven_day: "Weekly limit" };

/** As the status line's input has them. `resets_at` is in epoch seconds. */
export type RateLimits = Partial<Record<LimitWindow, { used_percentage: number; resets_at: number }>>;

export const INSTALL_STATUS_LINE = "hookscope install --statusline";
