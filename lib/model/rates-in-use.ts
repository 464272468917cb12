import { counted } from "@/lib/common/wording";
import type { RatesInUse } from "./api/cost";

const inWords = (parts: string[]) => new Intl.ListFormat("en-US").format(parts);
const since = (from?: string) => (from ? ` from ${from}` : "");

export const usesOwnRates = ({ contracts, discounts }: RatesInUse): boolean => contracts.length + discounts.length > 0;

/** Says which rates are behind a period's figures. */
export function describeRates(rates: RatesInUse, nameOf = (model: string) => model): string {
  const list = `Anthropic's list prices for its API as of ${rates.listAsOf}`;
  if (!usesOwnRates(rates)) return `Figures are in US dollars, at ${list}.`;
  const contracts = rates.contracts.map(({ model, from }) => nameOf(model) + since(from));
  const discounts = rates.discounts.map(
    ({ percent, model, from }) => `${percent}%${model ? ` on ${nameOf(model)}` : ""}${since(from)}`,
  );
  const parts = [
    contracts.length > 0 && `your contract rates for ${inWords(contracts)}`,
    discounts.length > 0 && `list prices as of ${rates.listAsOf} less your discount of ${inWords(discounts)}`,
    rates.hasListPrices && "otherwise at Anthropic's list prices",
  ];
  return `Figures are in US dollars, at ${parts.filter(Boolean).join("; ")}.`;
}

export const describeRepricing = (sessions: number): string =>
  `The prices have changed, and ${counted(sessions, "session has", "sessions have")} the old ones still. Until that is done, totals mix old and new prices.`;
