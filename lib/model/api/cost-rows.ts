import { z } from "zod";
import { CACHE_CAUSES } from "../cache";
import { NO_WRITE, REQUEST_SUBSETS, ROW_SORTS, SWITCH_SUBSETS } from "../cost";
import { COST_CAVEATS } from "../cost-caveat";
import { formatSchema, tokensSchema } from "./cost";
import { anyOf, billingSchema, filterValueSchema, listQuerySchema } from "./filters";

const rowsQuerySchema = listQuerySchema.extend({
  sort: z.enum(ROW_SORTS).default("time").describe("Oldest, newest or costliest first."),
  format: formatSchema,
});
export type RowsQuery = z.infer<typeof rowsQuerySchema>;

const usd = z.number().nullable();
const text = z.string().nullable();

export const momentSchema = z.object({
  sessionId: z.string(),
  spanId: z.string().describe("Its row on the session's timeline."),
  at: z.string(),
  title: text.describe("The session's, if the caller may read it."),
  readable: z.boolean().describe("Whether the caller may open the session."),
  contentExpired: z.boolean().describe("Whether its commands, reasons and other content have expired."),
  personId: z.string(),
  person: text,
  team: text,
  project: text,
  branch: text,
});
export type Moment = z.infer<typeof momentSchema>;

export type SwitchSubset = (typeof SWITCH_SUBSETS)[number];

export const switchesQuerySchema = rowsQuerySchema.extend({
  kind: z.enum(["switch", "resume", "all"]).default("switch").describe("Forks are among the resumes."),
  only: z.enum(SWITCH_SUBSETS).optional().describe("The rows behind a figure of the summary or the advice."),
  source: anyOf(filterValueSchema).optional().describe("What made it, such as `command`, `auto` or `fallback`."),
  fromModel: anyOf(filterValueSchema)
    .optional()
    .describe("A canonical name. `model` filters by the model switched to."),
});
export type SwitchesQuery = z.infer<typeof switchesQuerySchema>;

export const switchSchema = momentSchema.extend({
  kind: z.enum(["switch", "resume"]),
  from: text,
  to: text,
  fromName: text,
  toName: text,
  requested: text,
  source: z.string(),
  outcome: z.enum(["applied", "blocked", "pending"]),
  blockedBy: text,
  contextTokens: z.number().nullable(),
  warm: z.boolean().nullable(),
  ttl: text,
  idleSeconds: z.number().nullable(),
  estimatedUsd: usd,
  repricedUsd: usd.describe("The estimate at the team's own rates, to compare with `actualUsd`."),
  pricing: text.describe("The basis of the estimate: `catalog`, `configured` or `default`."),
  counted: z.boolean().describe("False when nothing was applied or another entry stands for the same write."),
  writtenTokens: z.number().nullable(),
  actualUsd: usd,
  extraUsd: usd.describe(
    "The write, less what the same tokens would have cost on the old model. For a resume, its avoidable part.",
  ),
  roundTrip: z.boolean().describe("Returns to the model that the switch before it left."),
});
export type SwitchRow = z.infer<typeof switchSchema>;

export const requestsQuerySchema = rowsQuerySchema.extend({
  cause: anyOf(z.enum([...CACHE_CAUSES, NO_WRITE])).optional(),
  subagent: anyOf(filterValueSchema).optional().describe("A subagent type."),
  pullRequest: filterValueSchema.optional().describe("The address of the pull request that they count toward."),
  only: z.enum(REQUEST_SUBSETS).optional(),
});
export type RequestsQuery = z.infer<typeof requestsQuerySchema>;

export const requestSchema = momentSchema.extend({
  billing: billingSchema,
  model: z.string(),
  thread: z.string(),
  subagent: text,
  fast: z.boolean(),
  usage: tokensSchema,
  costUsd: usd.describe("The whole request."),
  caveat: z.enum(COST_CAVEATS).nullable().describe("Why `costUsd` is a bound, as in the summary's `caveats`."),
  caveatUsd: usd,
  cause: z.enum(CACHE_CAUSES).nullable(),
  inferred: z.boolean().describe("Hookscope worked the cause out; no source states it."),
  clientCause: text.describe("Claude Code's own words for the cache miss."),
  tokens: z.number().describe("Written to the cache."),
  usd: usd.describe("The cache write alone."),
  estimatedUsd: usd,
  rewrittenTokens: z.number(),
  avoidableUsd: usd,
  gapMs: z.number().nullable().describe("Since the request before it in the same thread."),
});
export type RequestRow = z.infer<typeof requestSchema>;
