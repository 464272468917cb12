import { z } from "zod";
import { modelPriceSchema, priceOverridesSchema } from "../prices";
import { costSummarySchema } from "./cost";
import { warningsSchema } from "./names";

export const pricesSchema = z.object({
  asOf: z.iso.date(),
  list: z.array(modelPriceSchema),
  overrides: priceOverridesSchema,
  warnings: warningsSchema,
  unpricedModels: costSummarySchema.shape.unpricedModels,
  repricing: costSummarySchema.shape.rates.shape.repricing,
});
export type Prices = z.infer<typeof pricesSchema>;

const effectSchema = z.object({
  beforeUsd: z.number(),
  afterUsd: z.number(),
  unpricedBefore: z.number().describe("Tokens that have no price, and so are not in the dollars."),
  unpricedAfter: z.number(),
});
export type PriceEffect = z.infer<typeof effectSchema>;

export const pricePreviewSchema = z.object({
  total: effectSchema.describe("Of all recorded requests."),
  models: z.array(effectSchema.extend({ model: z.string() })).describe("Those whose cost changes, the most first."),
  leftOut: z
    .array(z.string())
    .describe("Ids whose mapping goes. Their requests are stored under the model, so the figures lack this."),
});
export type PricePreview = z.infer<typeof pricePreviewSchema>;
