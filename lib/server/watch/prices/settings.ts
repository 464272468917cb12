import type { PricePreview, Prices } from "@/lib/model/api/prices";
import type { ModelPrice, PriceOverrides } from "@/lib/model/prices";
import { canonicalName, LIST_PRICES } from "@/lib/pricing";
import type { Db, Queryable } from "@/lib/server/db";
import { badRequest } from "@/lib/server/http";
import { listUnpricedModels } from "@/lib/server/reads/cost/summary";
import { listKnownNames } from "@/lib/server/reads/known-names";
import { type Change, changeSetting, thenResolving } from "@/lib/server/settings/change-setting";
import { queueRebuild } from "@/lib/server/store";
import type { Viewer } from "@/lib/server/team";
import { loadPriceOverrides, PRICES_SETTING } from ".";
import { describeUnmatched, unmatchedModels, withTypedIds } from "./names";
import { previewPrices } from "./preview";
import { countRepricing } from "./rates-in-use";

const firstRepeat = (keys: string[]) => keys.find((key, index) => keys.indexOf(key) < index);

function checkDiscounts({ discounts = [], prices }: PriceOverrides): void {
  const nameOf = (model?: string) => (model ? canonicalName(model) : "all models");
  const twice = firstRepeat(discounts.map(({ model, from }) => `${nameOf(model)} from ${from ?? "the start"}`));
  if (twice) throw badRequest(`There are two discounts for ${twice}.`);
  for (const { model, from = "" } of discounts) {
    if (!model) continue;
    const isOfModel = (price: ModelPrice) => canonicalName(price.model) === canonicalName(model);
    if (!LIST_PRICES.prices.some(isOfModel)) throw badRequest(`${model} has no list price to take a discount from.`);
    if (prices.some((price) => isOfModel(price) && (price.from ?? "") <= from)) {
      throw badRequest(`${model} has rates of your own, which a discount does not lower. Remove one or the other.`);
    }
  }
}

/** Refuses entries that would be silently ignored. */
function checkOverrides(overrides: PriceOverrides): void {
  const { prices, aliases } = overrides;
  checkDiscounts(overrides);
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

export async function listPriceWarnings(db: Queryable, overrides: PriceOverrides): Promise<string[]> {
  if (overrides.prices.length === 0) return [];
  return unmatchedModels(overrides, await listKnownNames(db, "model")).map(describeUnmatched);
}

export async function getPrices(db: Db): Promise<Prices> {
  const [overrides, unpricedModels] = await Promise.all([loadPriceOverrides(db), listUnpricedModels(db, {})]);
  return {
    asOf: LIST_PRICES.asOf,
    list: LIST_PRICES.prices,
    overrides,
    unpricedModels,
    warnings: await listPriceWarnings(db, overrides),
    repricing: await countRepricing(db),
  };
}

/** An edit needs every list, but the stored form has no empty list of discounts. */
const loadForEdit = async (db: Queryable) => ({ discounts: [], ...(await loadPriceOverrides(db)) });
const tidy = ({ discounts, ...rest }: PriceOverrides) => (discounts?.length ? { ...rest, discounts } : rest);

/** History is repriced in the background. */
export async function savePriceOverrides(db: Db, viewer: Viewer, change: Change<PriceOverrides>) {
  const setting = { key: PRICES_SETTING, load: loadForEdit, check: checkOverrides, tidy };
  const known = await listKnownNames(db, "model");
  const resolving = thenResolving(change, (wanted, stored) => withTypedIds(wanted, stored, known));
  const overrides = await changeSetting<PriceOverrides>(db, viewer, setting, resolving);
  await queueRebuild(db);
  return overrides;
}

/** Refuses what a save would. */
export async function previewPriceChange(
  db: Db,
  edit: (stored: PriceOverrides) => PriceOverrides,
): Promise<PricePreview> {
  const stored = await loadForEdit(db);
  const wanted = withTypedIds(edit(stored), stored, await listKnownNames(db, "model"));
  checkOverrides(wanted);
  return previewPrices(db, stored, wanted);
}
