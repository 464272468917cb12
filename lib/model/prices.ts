import { z } from "zod";
import type { TokenKind } from "./usage";

export const modelIdSchema = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .regex(/^\P{C}*$/u, "must be printable text");
const usdPerMillion = z.number().nonnegative().max(10_000);

const tokenRatesSchema = z.object({
  input: usdPerMillion,
  output: usdPerMillion,
  cacheRead: usdPerMillion,
  cacheWrite5m: usdPerMillion,
  cacheWrite1h: usdPerMillion,
});
/** US dollars per million tokens. */
export type TokenRates = Record<TokenKind, number>;

export const modelPriceSchema = z.object({
  model: modelIdSchema,
  /** The UTC day from which it holds, until the model's next entry. Absent means from the start. */
  from: z.iso.date().optional(),
  rates: tokenRatesSchema,
  /** Cache rates rise in step with input. Without this, the list's premium applies, if it has one. */
  fast: z.object({ input: usdPerMillion, output: usdPerMillion }).optional(),
  /** Reprices the whole of a request whose prompt is larger. Where the list ends its premium, this one ends too. */
  longContext: z.object({ aboveTokens: z.int().positive(), rates: tokenRatesSchema }).optional(),
  /** Applies to every token of a request that was served in the US only. */
  usOnlyFactor: z.number().min(1).max(10).optional(),
  /** Applies to every token of a request to a cloud provider's regional endpoint. */
  regionalFactor: z.number().min(1).max(10).optional(),
});
export type ModelPrice = z.infer<typeof modelPriceSchema>;

/** Says which model stands behind an id that names none, such as a gateway's or a Bedrock profile's. */
export const modelAliasSchema = z.object({ id: modelIdSchema, model: modelIdSchema });

/** A percentage off every list price of one model, or of all. It holds from its UTC day until the next one. */
export const discountSchema = z.object({
  percent: z.number().min(0).lt(100),
  model: modelIdSchema.optional(),
  from: z.iso.date().optional(),
});
export type Discount = z.infer<typeof discountSchema>;

export const priceOverridesSchema = z.object({
  /** Added models and contract rates. Each wins over the list price from its day on. */
  prices: z.array(modelPriceSchema).max(500),
  aliases: z.array(modelAliasSchema).max(500),
  /** A model's own discount wins over one for all. Neither lowers the rates in `prices`. */
  discounts: z.array(discountSchema).max(500).optional(),
});
export type PriceOverrides = z.infer<typeof priceOverridesSchema>;
