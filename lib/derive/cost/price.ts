import { sumOf } from "@/lib/common/lists";
import type { Money } from "@/lib/model/rows";
import { noTokens, promptTokens, TOKEN_KINDS, type Tokens, toNanos, writtenTokens } from "@/lib/model/usage";
import { type PriceBook, priceNanos, type Rates } from "@/lib/pricing";
import { lastPromptOf, type Response } from "./responses";

/** The rates go by the size of one prompt. */
export function ratesOf(prices: PriceBook, response: Response, prompt = lastPromptOf(response)): Rates | null {
  const { model, at, fast, geo } = response;
  return prices.ratesFor({ model, atMs: at, promptTokens: promptTokens(prompt), fast, geo });
}

export const writeNanos = (tokens: Tokens, rates: Rates): number =>
  priceNanos(tokens.cacheWrite5m, rates.cacheWrite5m) + priceNanos(tokens.cacheWrite1h, rates.cacheWrite1h);

export function moneyOf({ tokens, webSearches }: Pick<Response, "tokens" | "webSearches">, rates: Rates): Money {
  const inputNanos = priceNanos(tokens.input, rates.input);
  const outputNanos = priceNanos(tokens.output, rates.output);
  const cacheReadNanos = priceNanos(tokens.cacheRead, rates.cacheRead);
  const cacheWriteNanos = writeNanos(tokens, rates);
  const costNanos =
    inputNanos + outputNanos + cacheReadNanos + cacheWriteNanos + toNanos(webSearches * rates.webSearch);
  return { inputNanos, outputNanos, cacheReadNanos, cacheWriteNanos, costNanos };
}

export const NO_CHARGE: Money = { inputNanos: 0, outputNanos: 0, cacheReadNanos: 0, cacheWriteNanos: 0, costNanos: 0 };

/** An iteration may not say how long its write is cached, so it takes the shares of the whole. */
function splitLike(whole: Tokens, iteration: Tokens): Tokens {
  const written = writtenTokens(iteration);
  const cacheWrite1h = Math.round((written * whole.cacheWrite1h) / (writtenTokens(whole) || 1));
  return { ...iteration, cacheWrite5m: written - cacheWrite1h, cacheWrite1h };
}

/** At `rates`, which are the last prompt's, but for the iterations whose prompt was on the other side of a threshold. */
export function costOf(prices: PriceBook, response: Response, rates: Rates): Money {
  if (!response.iterations) return moneyOf(response, rates);
  const rest = { ...response.tokens };
  const parts = response.iterations.flatMap((iteration) => {
    const own = ratesOf(prices, response, iteration);
    if (!own || own === rates) return [];
    const [wanted, tokens] = [splitLike(response.tokens, iteration), noTokens()];
    for (const kind of TOKEN_KINDS) {
      tokens[kind] = Math.min(rest[kind], wanted[kind]);
      rest[kind] -= tokens[kind];
    }
    return moneyOf({ tokens, webSearches: 0 }, own);
  });
  parts.push(moneyOf({ tokens: rest, webSearches: response.webSearches }, rates));
  const sum = { ...NO_CHARGE };
  for (const column of Object.keys(sum) as (keyof Money)[]) sum[column] = sumOf(parts, (part) => part[column]);
  return sum;
}
