import { hash } from "node:crypto";
import { type PriceOverrides, priceOverridesSchema } from "@/lib/model/prices";
import { createPriceBook, LIST_PRICES, NO_PRICE_OVERRIDES, type PriceBook } from "@/lib/pricing";
import type { Queryable } from "@/lib/server/db";
import { readSetting } from "@/lib/server/settings";
import { withStoredIds } from "./names";

export const PRICES_SETTING = "prices";

interface VersionedBook {
  book: PriceBook;
  /** Changes with any rate or alias. A session derived under another version is derived again. */
  version: string;
  /** Whether any rates or discounts are entered. */
  hasOwnRates: boolean;
}

export const loadPriceOverrides = async (db: Queryable): Promise<PriceOverrides> =>
  withStoredIds(await readSetting(db, PRICES_SETTING, priceOverridesSchema.default(NO_PRICE_OVERRIDES)));

/** Kept for as long as the overrides stay the same, since a book remembers the names it has resolved. */
let latest: { overridesJson: string; loaded: VersionedBook } | undefined;

export async function loadPriceBook(db: Queryable): Promise<VersionedBook> {
  const overrides = await loadPriceOverrides(db);
  const overridesJson = JSON.stringify(overrides);
  if (latest?.overridesJson !== overridesJson) {
    const priced = JSON.stringify([LIST_PRICES.prices, LIST_PRICES.webSearchUsd, overridesJson]);
    const version = hash("sha256", priced).slice(0, 12);
    const hasOwnRates = overrides.prices.length > 0 || overrides.discounts !== undefined;
    latest = { overridesJson, loaded: { book: createPriceBook(overrides), version, hasOwnRates } };
  }
  return latest.loaded;
}
