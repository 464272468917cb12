export { canonicalName, isRegional } from "./canonical-name";
export {
  createPriceBook,
  LIST_PRICES,
  NO_PRICE_OVERRIDES,
  type PriceBook,
  type PricedRequest,
  possiblePricings,
} from "./price-book";
export { priceNanos, type Rates } from "./rates";
export { isRefusalBilled } from "./refusals";
