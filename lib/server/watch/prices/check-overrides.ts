import type { PriceOverrides } from "@/lib/model/prices";
import { canonicalName, LIST_PRICES } from "@/lib/pricing";
import { badRequest } from "@/lib/server/http";

const firstRepeat = (keys: string[]) => keys.find((key, index) => keys.indexOf(key) < index);

/** Refuses entries that would be silently ignored. */
export function checkOverrides({ prices, aliases }: PriceOverrides): void {
  const twice = firstRepeat(prices.map(({ model, from }) => `${canonicalName(model)} from ${from ?? "the start"}`));
  if (twice) throw badRequest(`There are two prices for ${twice}.`);
  const ids = aliases.map(({ id }) => canonicalName(id));
  const mappedTwice = firstRepeat(ids);
  if (mappedTwice) throw badRequest(`${mappedTwice} is mapped twice.`);

  const pricedAlias = prices.find(({ model }) => ids.includes(canonicalName(model)));
  if (pricedAlias)
    throw badRequest(`${pricedAlias.model} is mapped to another model, so it cannot have its own price.`);
  const priced = new Set([...LIST_PRICES.prices, ...prices].map(({ model }) => canonicalName(model)));
  for (const { id, model } of aliases) {
    if (ids.includes(canonicalName(model))) throw badRequest(`${id} is mapped to ${model}, which is itself mapped.`);
    if (!priced.has(canonicalName(model))) throw badRequest(`${id} is mapped to ${model}, which has no price.`);
  }
}
