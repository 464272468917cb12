import { z } from "zod";
import { DECIDERS } from "../block";
import { CACHE_CAUSES } from "../cache";
import { DIFF_CHANGES, type Section, TEXT_FORMATS } from "../detail";
import { SOURCES } from "../record";
import { SPAN_KINDS, type Span } from "../span";
import { TOKEN_KINDS } from "../usage";
import { blockSchema } from "./blocks";
import { pageQuerySchema } from "./page";
import { sessionParamsSchema } from "./sessions";

export const spanParamsSchema = sessionParamsSchema.extend({ spanId: z.string().min(1).max(1000) });

const timeMs = z.union([z.iso.datetime({ offset: true }), z.iso.date()]).transform((time) => Date.parse(time));
export const sessionListQuerySchema = pageQuerySchema.extend({
  from: timeMs.optional(),
  to: timeMs.optional().describe("Exclusive."),
});
export type SessionListQuery = z.output<typeof sessionListQuerySchema>;

export const timelineQuerySchema = sessionListQuerySchema.extend({
  q: z.string().min(1).max(500).optional().describe("Only spans whose id, name or text holds this, in any case."),
});

export const spanQuerySchema = z.object({
  at: z.coerce.number().int().optional().describe("The span's `startMs`, which spares a search of the session."),
});

const usd = z.number().nullable();

export const spanSchema = z.object({
  id: z.string().describe("Unique within the session. A tool call's is its tool-use id."),
  kind: z.enum(SPAN_KINDS),
  turnId: z.string().optional().describe("The prompt that heads its turn."),
  parentId: z.string().optional().describe("A subagent's tool call, the subagent of a row, or the call of a hook run."),
  startMs: z.number(),
  durationMs: z.number().nullable(),
  status: z.enum(["ok", "open", "failed", "blocked", "interrupted", "unknown"]),
  name: z.string(),
  summary: z.string().optional(),
  model: z.string().optional(),
  tokens: z.record(z.enum(TOKEN_KINDS), z.number()).optional(),
  costUsd: usd.optional().describe("For a prompt or subagent, the sum over its responses."),
  contextTokens: z.number().optional(),
  estimatedUsd: usd.optional(),
  fromModel: z.string().optional(),
  responseId: z.string().optional().describe("The response that asked for this call."),
  waitMs: z.number().optional().describe("Time spent waiting for permission, within `durationMs`."),
  runMs: z.number().optional().describe("The tool's own run time, without hooks or waiting."),
  upperBound: z.literal(true).optional().describe("No source measured `runMs`: the tool ran for that long at most."),
  background: z.literal(true).optional().describe("The call went on in the background, and ends when that work does."),
  foregroundMs: z.number().optional().describe("How long a call in the background took to return."),
  rewritten: z.literal(true).optional(),
  rewound: z.literal(true).optional().describe("On a prompt whose turn the person took back. Its cost still counts."),
  deferred: z.literal(true).optional().describe("On a call that a hook put off, and on that hook's row."),
  blockId: z.string().optional(),
  blockedBy: z.enum(DECIDERS).optional(),
  thread: z.enum(["main", "subagent", "side", "unitemised"]).optional(),
  cacheCause: z.enum(CACHE_CAUSES).optional(),
  hookOutcome: z.enum(["ok", "blocked", "feedback", "crashed", "timed_out", "cancelled"]).optional(),
}) satisfies z.ZodType<Span>;

export const timelineChangesSchema = z.object({
  keep: z.number().describe("How many of the spans that the caller holds are unchanged, from the start."),
  items: z.array(spanSchema).describe("The spans that follow those."),
  since: z.string().describe("Send this with the next request."),
  more: z.boolean().describe("Ask again at once for the rest."),
  contentExpiredThrough: z.string().nullable(),
});
export type TimelineChanges = z.infer<typeof timelineChangesSchema>;

const title = z.string();
const sectionSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("text"),
    title,
    format: z.enum(TEXT_FORMATS),
    text: z.string(),
    isError: z.literal(true).optional(),
    folded: z.literal(true).optional(),
  }),
  z.object({
    type: z.literal("diff"),
    title,
    lines: z.array(z.object({ change: z.enum(DIFF_CHANGES), text: z.string(), line: z.number().optional() })),
  }),
  z.object({ type: z.literal("fields"), title, fields: z.array(z.object({ label: z.string(), value: z.string() })) }),
  z.object({ type: z.literal("checklist"), title, items: z.array(z.object({ text: z.string(), status: z.string() })) }),
]) satisfies z.ZodType<Section>;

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
