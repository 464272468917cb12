import type { Prices } from "@/lib/model/api/prices";
import type { PriceOverrides } from "@/lib/model/prices";
import { LIST_PRICES } from "@/lib/pricing";
import type { Db } from "@/lib/server/db";
import { listUnpricedModels } from "@/lib/server/reads/cost/summary";
import { type Change, changeSetting } from "@/lib/server/settings/change-setting";
import { queueRebuild } from "@/lib/server/store";
import type { Viewer } from "@/lib/server/team";
import { loadPriceOverrides, PRICES_SETTING } from ".";
import { checkOverrides } from "./check-overrides";

export async function getPrices(db: Db): Promise<Prices> {
  const [overrides, unpricedModels] = await Promise.all([loadPriceOverrides(db), listUnpricedModels(db, {})]);
  return { asOf: LIST_PRICES.asOf, list: LIST_PRICES.prices, overrides, unpricedModels };
}

/** History is repriced in the background. */
export async function savePriceOverrides(
  db: Db,
  viewer: Viewer,
  change: Change<PriceOverrides>,
): Promise<PriceOverrides> {
  const setting = { key: PRICES_SETTING, load: loadPriceOverrides, check: checkOverrides };
  const overrides = await changeSetting(db, viewer, setting, change);
  await queueRebuild(db);
  return overrides;
}
