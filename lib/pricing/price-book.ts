import { memoise } from "@/lib/common/memoise";
import type { ModelPrice, PriceOverrides } from "@/lib/model/prices";
import { canonicalName, isRegional } from "./canonical-name";
import { namesBehind } from "./gateway-name";
import list from "./list-prices.json" with { type: "json" };
import { type PricePeriod, pricePeriods } from "./price-periods";
import { type Rates, ratesOf } from "./rates";

export const LIST_PRICES: { asOf: string; webSearchUsd: number; prices: ModelPrice[] } = list;

export const NO_PRICE_OVERRIDES: PriceOverrides = { prices: [], aliases: [] };

export interface PricedRequest {
  model: string;
  atMs: number;
  /** Input, cache reads and cache writes together. */
  promptTokens: number;
  fast?: boolean | null;
  /** `us`, or `regional` where `model` is not the id that says so. */
  geo?: string | null;
}

export interface PriceBook {
  /** The canonical name, or the id itself where it names no Claude model. */
  nameOf(model: string): string;
  /** Null where any rate that the request needs is unknown. */
  ratesFor(request: PricedRequest): Rates | null;
  /** Newest first. */
  periodsOf(model: string): PricePeriod[];
}

/** Model ids come from outside, so what is remembered about them has a limit. */
const MAX_REMEMBERED_IDS = 2000;

const byId = <T>(compute: (id: string) => T) => memoise(compute, MAX_REMEMBERED_IDS);

/** An id that the owner has mapped or priced keeps that meaning, whichever model it seems to spell. */
function createNamer({ aliases, prices }: PriceOverrides): (model: string) => string {
  const priced = new Set([...LIST_PRICES.prices, ...prices].map(({ model }) => canonicalName(model)));
  const mapped = new Map(aliases.map(({ id, model }) => [canonicalName(id), canonicalName(model)]));
  return byId((model) => {
    const name = canonicalName(model);
    const known = [name, ...namesBehind(name)].find((candidate) => mapped.has(candidate) || priced.has(candidate));
    return known === undefined ? name : (mapped.get(known) ?? known);
  });
}

/** What a stored request may have been priced as. Its row does not say its region, and unitemised usage has no prompt. */
export const possiblePricings = (usual: PricedRequest): PricedRequest[] => [
  usual,
  ...["us", "regional"].map((geo) => ({ ...usual, geo })),
  { ...usual, promptTokens: 0 },
  { ...usual, promptTokens: 0, geo: "regional" },
];

export function createPriceBook(overrides: PriceOverrides = NO_PRICE_OVERRIDES): PriceBook {
  const nameOf = createNamer(overrides);
  const namesRegion = byId(isRegional);
  const periodsOf = byId((model) => {
    const applies = (entry: { model?: string }) => !entry.model || canonicalName(entry.model) === nameOf(model);
    const periods = pricePeriods({
      listed: LIST_PRICES.prices.filter(applies),
      own: overrides.prices.filter(applies),
      discounts: overrides.discounts?.filter(applies) ?? [],
    });
    return periods.map((period) => ({ ...period, byTier: [] as (Rates | null)[] }));
  });

  function ratesFor({ model, atMs, promptTokens, fast, geo }: PricedRequest): Rates | null {
    const period = periodsOf(model).find(({ fromMs }) => fromMs <= atMs);
    if (!period) return null;
    const long = promptTokens > (period.price.longContext?.aboveTokens ?? Infinity);
    const usOnly = geo === "us";
    const regional = geo === "regional" || namesRegion(model);
    const tier = (long ? 1 : 0) + (fast ? 2 : 0) + (usOnly ? 4 : 0) + (regional ? 8 : 0);
    period.byTier[tier] ??= ratesOf(
      period.price,
      { long, fast: Boolean(fast), usOnly, regional },
      period.discount?.percent,
    );
    return period.byTier[tier];
  }

  return { nameOf, ratesFor, periodsOf };
}
