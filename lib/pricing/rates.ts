import type { ModelPrice, TokenRates } from "@/lib/model/prices";
import { NANOS_PER_USD } from "@/lib/model/usage";
import list from "./list-prices.json" with { type: "json" };

/** US dollars per million tokens, and per request for `webSearch`. */
export type Rates = TokenRates & { webSearch: number };

export interface Tier {
  long: boolean;
  fast: boolean;
  usOnly: boolean;
  regional: boolean;
}

export const priceNanos = (tokens: number, usdPerMillion: number): number =>
  Math.round(tokens * usdPerMillion * (NANOS_PER_USD / 1e6));

/** Rounded, so that 6.25 × 1.1 is shown as 6.875 and not as 6.875000000000001. */
const times = (rate: number, factor: number) => Number((rate * factor).toPrecision(12));

function scale(rates: TokenRates, promptFactor: number, outputFactor = promptFactor): TokenRates {
  return {
    input: times(rates.input, promptFactor),
    output: times(rates.output, outputFactor),
    cacheRead: times(rates.cacheRead, promptFactor),
    cacheWrite5m: times(rates.cacheWrite5m, promptFactor),
    cacheWrite1h: times(rates.cacheWrite1h, promptFactor),
  };
}

function tokenRates({ rates, fast, longContext }: ModelPrice, tier: Tier): TokenRates | null {
  if (!tier.fast) return tier.long && longContext ? longContext.rates : rates;
  // No table says how the two premiums combine.
  if (!fast || tier.long) return null;
  return { ...scale(rates, rates.input === 0 ? 1 : fast.input / rates.input), ...fast };
}

/** Fast mode costs as many times the owner's rates as it does the list's. */
export function fastRatesLike(listed: ModelPrice, own: TokenRates): ModelPrice["fast"] {
  const { fast, rates } = listed;
  return (
    fast && { input: times(own.input, fast.input / rates.input), output: times(own.output, fast.output / rates.output) }
  );
}

export function ratesOf(price: ModelPrice, tier: Tier, discountPercent = 0): Rates | null {
  const rates = tokenRates(price, tier);
  // The first is Anthropic's own premium and the second a cloud provider's, so no request pays both.
  const factor = (tier.usOnly && price.usOnlyFactor) || (tier.regional && price.regionalFactor) || 1;
  const share = 1 - discountPercent / 100;
  return rates && { ...scale(rates, factor * share), webSearch: times(list.webSearchUsd, share) };
}
