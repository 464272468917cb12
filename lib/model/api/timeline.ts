import { z } from "zod";
import { sectionSchema } from "../detail";
import { MAX_QUERY_CHARS } from "../limits";
import { SOURCES } from "../record";
import { TOKEN_KINDS } from "../usage";
import { blockSchema } from "./blocks";
import { pageQuerySchema } from "./page";
import { sessionParamsSchema } from "./sessions";
import { spanSchema } from "./span";

export const spanParamsSchema = sessionParamsSchema.extend({ spanId: z.string().min(1).max(1000) });

const timeMs = z.union([z.iso.datetime({ offset: true }), z.iso.date()]).transform((time) => Date.parse(time));
export const sessionListQuerySchema = pageQuerySchema.extend({
  from: timeMs.optional(),
  to: timeMs.optional().describe("Exclusive."),
});
export type SessionListQuery = z.output<typeof sessionListQuerySchema>;

export const timelineQuerySchema = sessionListQuerySchema.extend({
  q: z
    .string()
    .min(1)
    .max(MAX_QUERY_CHARS)
    .optional()
    .describe("Only spans whose id, name, text, input or output holds this, in any case."),
});

export const spanQuerySchema = z.object({
  at: z.coerce.number().int().optional().describe("The span's `startMs`, which spares a search of the session."),
});

const usd = z.number().nullable();

export const timelineChangesSchema = z.object({
  keep: z.number().describe("How many of the spans that the caller holds are unchanged, from the start."),
  items: z.array(spanSchema).describe("The spans that follow those."),
  since: z.string().describe("Send this with the next request."),
  more: z.boolean().describe("Ask again at once for the rest."),
  contentExpiredThrough: z.string().nullable(),
});
export type TimelineChanges = z.infer<typeof timelineChangesSchema>;

export const eventSchema = z.object({ id: z.string(), at: z.string(), payload: z.record(z.string(), z.unknown()) });
export const rawRecordSchema = eventSchema.extend({ source: z.enum(SOURCES), name: z.string() });
export type RawRecord = z.infer<typeof rawRecordSchema>;

const priceLineSchema = z.object({
  kind: z.enum([...TOKEN_KINDS, "webSearch"]),
  count: z.number(),
  rate: usd.describe("US dollars per million tokens, or per search."),
  usd,
});
export type PriceLine = z.infer<typeof priceLineSchema>;

const usageSchema = z.object({
  model: z.string(),
  fast: z.boolean(),
  requests: z.number(),
  lines: z.array(priceLineSchema),
  usd,
});
export type ModelUsage = z.infer<typeof usageSchema>;

export const spanDetailSchema = z.object({
  span: spanSchema,
  sections: z.array(sectionSchema),
  usage: z.array(usageSchema).describe("The price arithmetic, for each model and set of rates."),
  block: blockSchema.pick({ reason: true, rule: true, hook: true, layer: true, aftermath: true }).nullable(),
  failedGuards: z
    .array(z.object({ spanId: z.string(), command: z.string().nullable(), timedOut: z.boolean() }))
    .describe("For a tool call, the hooks that failed open on it."),
  settlement: z
    .object({ spanId: z.string(), writtenTokens: z.number(), actualUsd: usd })
    .nullable()
    .describe("For a switch or resume, the request that wrote the cache after it."),
  recordCount: z.number(),
  contentExpired: z.boolean(),
});
export type SpanDetail = z.infer<typeof spanDetailSchema>;

export const conversationEntrySchema = z.object({
  span: spanSchema,
  text: z.string().optional().describe("A prompt as typed, or a reply in Markdown."),
  thinking: z.string().optional(),
});
export type ConversationEntry = z.infer<typeof conversationEntrySchema>;

export const changesQuerySchema = z.object({
  since: z.string().max(1000).optional().describe("From the answer before. Without it, the whole timeline is sent."),
});

export const exportQuerySchema = z.object({ format: z.enum(["json", "markdown"]).default("json") });
