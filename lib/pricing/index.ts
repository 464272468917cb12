export { canonicalName, isRegional } from "./canonical-name";
export { createPriceBook, LIST_PRICES, type PriceBook } from "./price-book";
export { priceNanos, type Rates } from "./rates";
export { isRefusalBilled } from "./refusals";
