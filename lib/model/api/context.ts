import { z } from "zod";
import { CONTEXT_KINDS } from "../context";
import { MAX_PAGE_ITEMS } from "../limits";
import { filterValueSchema } from "./filters";
import { pageQuerySchema } from "./page";

const threadSchema = filterValueSchema.default("main");

export const contextQuerySchema = pageQuerySchema.extend({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_ITEMS).default(MAX_PAGE_ITEMS),
  thread: threadSchema.describe("`main`, a subagent's span id, or `all`."),
  scope: z
    .enum(["last", "ever"])
    .default("last")
    .describe("What the thread's last request held, or also what had left the context by then."),
  sort: z.enum(["tokens", "cost"]).default("tokens"),
  span: filterValueSchema
    .optional()
    .describe("Only the items that came from this span, or that this response's request was the first to send."),
});
export type ContextQuery = z.infer<typeof contextQuerySchema>;

export const contextItemSchema = z.object({
  kind: z.enum(CONTEXT_KINDS),
  name: z.string().describe("The tool, skill, file or hook command; else what the item is, in words."),
  spanId: z.string().nullable().describe("The call, prompt or response that it came from."),
  summary: z.string().nullable().describe("That span's command, path or first words."),
  thread: z.string().describe("`main`, or the span id of the subagent whose context it was in."),
  tokens: z.number(),
  estimated: z.boolean().describe("`tokens` is a share of the context's measured growth, by the item's length."),
  usd: z.number().nullable().describe("Its write, and every later read and rewrite. Null if the model has no price."),
  requests: z.number().describe("How many requests of this session sent it."),
  held: z.boolean().describe("False once a compaction, a rewind or the client has taken it out."),
  inherited: z.boolean().describe("A fork took it over. What the parent paid for it is not in `usd`."),
});
export type ContextItem = z.infer<typeof contextItemSchema>;

export const contextHistoryQuerySchema = z.object({
  thread: threadSchema.describe("`main`, or a subagent's span id."),
});

export const contextHistorySchema = z.object({
  threads: z.array(z.object({ id: z.string(), name: z.string(), requests: z.number() })),
  requests: z
    .array(
      z.object({
        number: z.number().describe("From 1."),
        spanId: z.string().nullable(),
        tokens: z.number(),
        kinds: z.partialRecord(z.enum(CONTEXT_KINDS), z.number()).describe("They add up to `tokens`."),
      }),
    )
    .describe("In a long thread, the largest of each few requests, and the last."),
});
export type ContextHistory = z.infer<typeof contextHistorySchema>;

const contextCostSchema = z.object({
  key: z.string().nullable().describe("Null is all other spend, so that each list adds up to `costUsd`."),
  project: z.string().nullable().describe("For an instruction file, unless it is a user's or the organisation's."),
  items: z.number().nullable().describe("How many entered a context in the period."),
  tokens: z.number().nullable().describe("Their size, as estimated from their length."),
  usd: z.number().nullable().describe("What the period's requests paid to write, read and rewrite it."),
});
export type ContextCost = z.infer<typeof contextCostSchema>;

const costs = z.array(contextCostSchema);

export const contextCostsSchema = z.object({
  costUsd: z.number().nullable(),
  unpricedTokens: z.number().describe("Tokens without a price, which the total leaves out."),
  kind: costs,
  tool: costs,
  mcpServer: costs.describe("A server's results, tool definitions and instructions."),
  skill: costs.describe("A skill's own text."),
  instructions: costs.describe("By path. Where the caller may not read it, or it is gone, by the file's scope."),
  hook: costs.describe("By command. Where the caller may not read it, or it is gone, by the hook's event."),
});
export type ContextCosts = z.infer<typeof contextCostsSchema>;
