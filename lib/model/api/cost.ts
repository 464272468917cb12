import { z } from "zod";
import { COST_GROUPS, SPEND_STACKS, SPLITS, SWITCH_GROUPS } from "../cost";
import { COST_CAVEATS } from "../cost-caveat";
import { MAX_PAGE_ITEMS } from "../limits";
import { discountSchema, modelPriceSchema } from "../prices";
import { filtersSchema, listQuerySchema } from "./filters";

export const formatSchema = z.enum(["json", "csv"]).default("json").describe("`csv` gives every row, unpaged.");

export const tokensSchema = z.object({
  input: z.number(),
  output: z.number(),
  cacheRead: z.number(),
  cacheWrite5m: z.number(),
  cacheWrite1h: z.number(),
});

const usd = z.number().nullable();

const spendSchema = z.object({
  costUsd: usd.describe(
    "At list prices or the team's own. Null when nothing in it has a price, or no source reports usage.",
  ),
  billedUsd: usd.describe("The part of `costUsd` that ran on an API key."),
  subscriptionUsd: usd.describe("The part of `costUsd` that ran on a subscription, which does not bill it."),
  unknownBillingUsd: usd.describe("The rest of `costUsd`, whose record does not say how it is paid for."),
  cacheWriteUsd: usd,
  avoidableUsd: usd.describe(
    "Tokens that were cached before and written again, at the write price less the read price.",
  ),
  requests: z.number(),
  tokens: tokensSchema,
  unpricedTokens: z.number().describe("Above 0, the dollar figures are incomplete."),
});
export type Spend = z.infer<typeof spendSchema>;

export const caveatsSchema = z
  .array(
    z.object({
      kind: z.enum(COST_CAVEATS),
      requests: z.number(),
      usd: usd.describe(
        "For `unlisted` what the cost is known to leave out, and for `refusal` what may not be billed.",
      ),
    }),
  )
  .describe("Why the cost is a bound: an upper one for `refusal`, and a lower one for the other kinds.");

export const costQuerySchema = listQuerySchema.extend({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_ITEMS).default(MAX_PAGE_ITEMS),
  groupBy: z
    .enum(COST_GROUPS)
    .default("day")
    .describe(
      "Days come in order, and any other group costliest first. A skill or MCP server has what it cost to carry in the context, and the requests that first took it in.",
    ),
  format: formatSchema,
});
export type CostQuery = z.infer<typeof costQuerySchema>;

export const costRowSchema = spendSchema.extend({
  key: z.string().nullable().describe("For `user` the e-mail address. Null gathers the requests that have none."),
  name: z.string().nullable().describe("A person's name, or the title of a session that the caller may read."),
  personId: z.string().nullable().describe("For `user` and `session`."),
  project: z.string().nullable().describe("For `branch`, which has a row for each project with a branch of that name."),
  readable: z.boolean().optional().describe("For `session`: whether the caller may open it."),
});
export type CostRow = z.infer<typeof costRowSchema>;

const switchTotalsSchema = z.object({
  applied: z.number(),
  estimatedUsd: usd.describe("Claude Code's estimates, each write counted once."),
  actualUsd: usd,
  extraUsd: usd,
  compared: z
    .object({
      count: z.number(),
      estimatedUsd: usd,
      repricedUsd: usd.describe("The estimates at the team's own rates, which `actualUsd` has too."),
      actualUsd: usd,
    })
    .describe("Only those that have both an estimate and a measured write."),
  unsettled: z.object({ count: z.number(), estimatedUsd: usd }),
  blocked: z.object({ count: z.number(), estimatedUsd: usd }),
});
export type SwitchTotals = z.infer<typeof switchTotalsSchema>;

const ratesInUseSchema = z.object({
  listAsOf: z.iso.date(),
  hasListPrices: z.boolean().describe("Whether anything is at the plain list price."),
  contracts: z.array(modelPriceSchema.pick({ model: true, from: true })),
  discounts: z.array(discountSchema),
  repricing: z.number().describe("Sessions that still have earlier prices. Above 0, totals may mix the two."),
});
export type RatesInUse = z.infer<typeof ratesInUseSchema>;

export const costSummarySchema = z.object({
  spend: spendSchema,
  previous: spendSchema.extend({ from: z.string(), to: z.string() }).nullable().describe("The equal stretch before."),
  switches: switchTotalsSchema,
  resumes: switchTotalsSchema,
  unpricedModels: z.array(z.object({ model: z.string(), tokens: z.number() })),
  caveats: caveatsSchema,
  rates: ratesInUseSchema.describe("What prices this period and the one before."),
  unitemisedRows: z.number().describe("Rows of `requests` that are no request, and so not in `spend.requests`."),
  sessionsWithoutUsage: z.number().describe("Sessions known from hooks alone, whose spend is in no total."),
});
export type CostSummary = z.infer<typeof costSummarySchema>;

export const seriesQuerySchema = filtersSchema.extend({
  stack: z.enum(SPEND_STACKS).default("kind"),
  step: z.enum(["day", "quarter-hour"]).default("day"),
});
export type SeriesQuery = z.infer<typeof seriesQuerySchema>;

export const seriesRowSchema = z.object({
  at: z.string().describe("A day in `tz`, or the ISO time at which a quarter hour starts."),
  key: z.string(),
  usd: z.number(),
});
export type SeriesRow = z.infer<typeof seriesRowSchema>;

const switchSumsSchema = z.object({
  count: z.number(),
  unsettled: z.number().describe("How many of them have no measured write, and so are not in `actualUsd`."),
  estimatedUsd: usd,
  actualUsd: usd,
  extraUsd: usd,
});
export type SwitchSums = z.infer<typeof switchSumsSchema>;

export const matrixCellSchema = switchSumsSchema.extend({ from: z.string().nullable(), to: z.string().nullable() });
export type MatrixCell = z.infer<typeof matrixCellSchema>;

export const switchGroupsQuerySchema = listQuerySchema.extend({ groupBy: z.enum(SWITCH_GROUPS).default("user") });
export type SwitchGroupsQuery = z.infer<typeof switchGroupsQuerySchema>;

export const switchGroupSchema = switchSumsSchema.extend({
  key: z.string().nullable().describe("A person's id, a team or a source. Null only for no team."),
  name: z.string().nullable().describe("A person's name."),
});
export type SwitchGroupRow = z.infer<typeof switchGroupSchema>;

export const adviceSchema = z.object({
  id: z.enum(["ttl-1h", "ttl-5m", "cold-resumes", "round-trips", "long-instructions", "rereads", "mcp-results"]),
  title: z.string(),
  savingUsd: z.number().describe("The sum of the steps. Below 0, the change would have cost more."),
  steps: z.array(z.object({ label: z.string(), tokens: z.number(), usd: z.number() })),
  planUseUsd: z
    .number()
    .optional()
    .describe(
      "Set if all of the period is the caller's subscription: its use at API prices, of which a saving is a share.",
    ),
  reason: z.string().optional().describe("Why it saves, for a reader who has never used Claude Code."),
  action: z.string(),
  assumption: z.string(),
});
export type Advice = z.infer<typeof adviceSchema>;

const splitRowSchema = z.object({
  key: z.string().nullable().describe("For `user` the person's id. Null gathers the requests that have none."),
  name: z.string().nullable().describe("A person's name."),
  costUsd: usd,
  previousUsd: usd.describe("In the period before. Null if there is none, or nothing in it has a price."),
  subscriptionUsd: usd,
  requests: z.number(),
  unpricedTokens: z.number(),
});
export type SplitRow = z.infer<typeof splitRowSchema>;

export const reviewSchema = costSummarySchema.extend({
  splits: z
    .record(z.enum(SPLITS), z.array(splitRowSchema))
    .describe("All that spent in either period, the costliest first. Each list adds up to both periods' totals."),
  recordedFrom: z.string().nullable().describe("The time of the earliest spend on record, whatever the filters."),
  advice: z.array(adviceSchema),
});
export type CostReview = z.infer<typeof reviewSchema>;

export const reportQuerySchema = filtersSchema.extend({ groupBy: costQuerySchema.shape.groupBy });
export type ReportQuery = z.infer<typeof reportQuerySchema>;

export const reportSchema = reviewSchema.extend({
  query: reportQuerySchema,
  note: z.string(),
  items: z.array(costRowSchema),
});
export type CostReport = z.infer<typeof reportSchema>;
