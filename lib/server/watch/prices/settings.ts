import type { Prices } from "@/lib/model/api/prices";
import type { PriceOverrides } from "@/lib/model/prices";
import { canonicalName, LIST_PRICES } from "@/lib/pricing";
import type { Db } from "@/lib/server/db";
import { badRequest } from "@/lib/server/http";
import { listUnpricedModels } from "@/lib/server/reads/cost/summary";
import { type Change, changeSetting } from "@/lib/server/settings/change-setting";
import { queueRebuild } from "@/lib/server/store";
import type { Viewer } from "@/lib/server/team";
import { loadPriceOverrides, PRICES_SETTING } from ".";

const firstRepeat = (keys: string[]) => keys.find((key, index) => keys.indexOf(key) < index);

/** Refuses entries that would be silently ignored. */
function checkOverrides({ prices, aliases }: PriceOverrides): void {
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

export async function getPrices(db: Db): Promise<Prices> {
  const [overrides, unpricedModels] = await Promise.all([loadPriceOverrides(db), listUnpricedModels(db, {})]);
  return { asOf: LIST_PRICES.asOf, list: LIST_PRICES.prices, overrides, unpricedModels };
}

/** History is repriced in the background. */
export async function savePriceOverrides(db: Db, viewer: Viewer, change: Change<PriceOverrides>) {
  const setting = { key: PRICES_SETTING, load: loadPriceOverrides, check: checkOverrides };
  const overrides = await changeSetting(db, viewer, setting, change);
  await queueRebuild(db);
  return overrides;
}
