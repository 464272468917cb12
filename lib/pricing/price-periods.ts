import type { Discount, ModelPrice } from "@/lib/model/prices";
import { fastRatesLike } from "./rates";

/** What prices a model: the owner's rates, or else the list, less any discount. */
export interface PriceSource {
  own?: ModelPrice;
  discount?: Discount;
}

/** A stretch of one model's history in which no entry begins. */
export interface PricePeriod extends PriceSource {
  fromMs: number;
  price: ModelPrice;
}

interface Entries {
  listed: ModelPrice[];
  own: ModelPrice[];
  /** For this model, and for all. */
  discounts: Discount[];
}

interface Dated {
  from?: string;
}

const startOf = ({ from }: Dated): number => (from ? Date.parse(from) : -Infinity);

function inForce<Entry extends Dated>(entries: Entry[], atMs: number): Entry | undefined {
  const begun = entries.filter((entry) => startOf(entry) <= atMs);
  const latestMs = Math.max(...begun.map(startOf));
  return begun.find((entry) => startOf(entry) === latestMs);
}

/** Own rates are usually an edited copy of a list entry, so they follow what the list says of the premiums. */
function withListPremiums(own: ModelPrice, listed: ModelPrice[], atMs: number): ModelPrice {
  const current = inForce(listed, atMs);
  const hasEnded = inForce(listed, startOf(own))?.longContext && !current?.longContext;
  return {
    ...own,
    fast: own.fast ?? (current && fastRatesLike(current, own.rates)),
    longContext: hasEnded ? undefined : own.longContext,
  };
}

/** Newest first. */
export function pricePeriods({ listed, own, discounts }: Entries): PricePeriod[] {
  const starts = [...new Set([...listed, ...own, ...discounts].map(startOf))].sort((a, b) => b - a);
  const ofModel = discounts.filter(({ model }) => model !== undefined);
  return starts.flatMap((fromMs): PricePeriod[] => {
    const entered = inForce(own, fromMs);
    if (entered) return [{ fromMs, own: entered, price: withListPremiums(entered, listed, fromMs) }];
    const price = inForce(listed, fromMs);
    return price ? [{ fromMs, price, discount: inForce(ofModel, fromMs) ?? inForce(discounts, fromMs) }] : [];
  });
}
