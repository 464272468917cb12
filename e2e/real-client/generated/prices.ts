import { sumOf } from "@/lib/common/lists";
import { TOKEN_KINDS, type Tokens } from "@/lib/model/usage";
import type { TrueRequest } from "../truth";

/** US dollars per million tokens, as the client charges them. They are apart from the product's, which they check. */
const PRICES: Record<string, Tokens> = {
  "claude-haiku-4-5": { input: 1, output: 5, cacheRead: 0.1, cacheWrite5m: 1.25, cacheWrite1h: 2 },
  "claude-haiku-5-5": { input: 0.1, output: 0.5, cacheRead: 0.01, cacheWrite5m: 0.125, cacheWrite1h: 0.2 },
  "claude-sonnet-4-6": { input: 3, output: 15, cacheRead: 0.3, cacheWrite5m: 3.75, cacheWrite1h: 6 },
  "claude-sonnet-5-6": { input: 2, output: 10, cacheRead: 0.1, cacheWrite5m: 2.5, cacheWrite1h: 4 },
  "claude-opus-4-8": { input: 5, output: 25, cacheRead: 0.5, cacheWrite5m: 6.25, cacheWrite1h: 10 },
};

/** Those that a scenario's person picks from. The client picks others for its side requests. */
export const MODELS = ["claude-sonnet-4-6", "claude-sonnet-5-6", "claude-opus-4-8"];

export function costOf({ model, tokens }: TrueRequest): number {
  const price = PRICES[model.replace(/-\d{8}$/, "")];
  if (!price) throw new Error(`The generator has no price for ${model}.`);
  return sumOf(TOKEN_KINDS, (kind) => tokens[kind] * price[kind]) / 1e6;
}
