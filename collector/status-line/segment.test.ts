import { expect, test } from "vitest";
import { createPriceBook } from "@/lib/pricing";
import { segmentOf } from "./segment";

const NOW_MS = new Date(2027, 0, 4, 13, 5).getTime();
const inMinutes = (minutes) => NOW_MS / 1000 + minutes * 60;
const cache = {
  warm: true,
  caching_observed: true,
  ttl: "1h",
  expires_at: inMinutes(60),
  recache_tokens_if_cold: 190_000,
};
const limit = (used_percentage, minutes = 90) => ({ used_percentage, resets_at: inMinutes(minutes) });
const base = { model: { id: "claude-sonnet-4-6" }, cost: { total_cost_usd: 0.371 } };

test.each([
  ["before the first response", { cost: { total_cost_usd: 0 } }, "$0.00"],
  [
    "a subscriber at work",
    { prompt_cache: cache, rate_limits: { five_hour: limit(62), seven_day: limit(41) } },
    "$0.37 · cache warm to 14:05, then $1.14 · 5h 62%",
  ],
  [
    "a 5-minute cache",
    { prompt_cache: { ...cache, ttl: "5m", expires_at: inMinutes(4) } },
    "$0.37 · cache warm to 13:09, then $0.71",
  ],
  [
    "a cache that has expired",
    { prompt_cache: { ...cache, expires_at: inMinutes(-1) } },
    "$0.37 · cache cold, next $1.14",
  ],
  [
    "a model with no price",
    { model: { id: "mystery" }, prompt_cache: cache },
    "$0.37 · cache warm to 14:05, then 190k tokens",
  ],
  ["no caching", { prompt_cache: { warm: false, caching_observed: false } }, "$0.37"],
  ["a window past its reset", { rate_limits: { five_hour: limit(97, -1) } }, "$0.37"],
  [
    "a week that is nearly used",
    { rate_limits: { five_hour: limit(0.57 * 100), seven_day: limit(99.6) } },
    "$0.37 · 5h 57% · week 99%",
  ],
  ["fields of other types", { cost: "free", prompt_cache: [], rate_limits: { five_hour: limit(null) } }, ""],
])("%s", (_name, input, expected) => {
  expect(segmentOf({ ...base, ...input }, createPriceBook(), NOW_MS)).toBe(expected);
});
