import { LIMIT_WINDOWS, type LimitWindow } from "@/lib/model/plan-limits";
import type { JsonObject } from "@/lib/model/record";
import { toUsd } from "@/lib/model/usage";
import type { PriceBook } from "@/lib/pricing/price-book";
import { priceNanos } from "@/lib/pricing/rates";
import { countOf, objectOf, textOf, usdOf } from "@/lib/sources/fields";
import { epochMsOf, rateLimitsOf } from "@/lib/sources/rate-limits";

/** The week takes up room only once it matters. */
const SHOWN: Record<LimitWindow, { label: string; fromPercent: number }> = {
  five_hour: { label: "5h", fromPercent: 0 },
  seven_day: { label: "week", fromPercent: 80 },
};

const money = (usd: number) => (usd > 0 && usd < 0.005 ? "<$0.01" : `$${usd.toFixed(2)}`);

function clock(atMs: number): string {
  const at = new Date(atMs);
  return [at.getHours(), at.getMinutes()].map((part) => String(part).padStart(2, "0")).join(":");
}

/** What writing the context again would cost: in tokens where the model has no price. */
function coldWrite(input: JsonObject, prices: PriceBook, atMs: number): string | undefined {
  const { ttl, recache_tokens_if_cold } = objectOf(input.prompt_cache);
  const tokens = countOf(recache_tokens_if_cold);
  if (!tokens) return undefined;
  const model = textOf(objectOf(input.model).id) ?? "";
  const rates = prices.ratesFor({ model, atMs, promptTokens: tokens, fast: input.fast_mode === true });
  const rate = ttl === "1h" ? rates?.cacheWrite1h : ttl === "5m" ? rates?.cacheWrite5m : undefined;
  if (rate !== undefined) return money(toUsd(priceNanos(tokens, rate)));
  return `${tokens < 1000 ? tokens : `${Math.round(tokens / 1000)}k`} tokens`;
}

function cachePart(input: JsonObject, prices: PriceBook, nowMs: number): string | undefined {
  const { warm, caching_observed, expires_at } = objectOf(input.prompt_cache);
  if (typeof warm !== "boolean" || caching_observed === false) return undefined;
  const expiresAtMs = epochMsOf(expires_at);
  const write = coldWrite(input, prices, nowMs);
  if (!warm || (expiresAtMs ?? Infinity) <= nowMs) return `cache cold${write ? `, next ${write}` : ""}`;
  return `cache warm${expiresAtMs ? ` to ${clock(expiresAtMs)}` : ""}${write ? `, then ${write}` : ""}`;
}

function limitParts(input: JsonObject, nowMs: number): string[] {
  const limits = rateLimitsOf(input.rate_limits);
  return LIMIT_WINDOWS.flatMap((window) => {
    const [limit, { label, fromPercent }] = [limits[window], SHOWN[window]];
    // An idle session goes on reporting a window that has since reset.
    if (!limit || limit.resets_at * 1000 <= nowMs || limit.used_percentage < fromPercent) return [];
    return `${label} ${Math.floor(limit.used_percentage)}%`;
  });
}

/** `$0.37 · cache warm to 14:05, then $1.14 · 5h 62%`, without the parts that the input does not tell. */
export function segmentOf(input: JsonObject, prices: PriceBook, nowMs: number): string {
  const usd = usdOf(objectOf(input.cost).total_cost_usd);
  const parts = [usd !== undefined && money(usd), cachePart(input, prices, nowMs), ...limitParts(input, nowMs)];
  return parts.filter(Boolean).join(" · ");
}
