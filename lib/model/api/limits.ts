import { z } from "zod";
import { CACHE_CAUSES } from "../cache";
import { SETTINGS_LAYERS } from "../collector-event";
import { LIMIT_WINDOWS } from "../plan-limits";
import { pageQuerySchema } from "./page";

const window = z.enum(LIMIT_WINDOWS);

export const limitSchema = z.object({
  window,
  usedPercent: z.number().nullable().describe("Claude Code's own figure. Null once the window has reset."),
  resetsAt: z.string(),
  reportedAt: z.string().describe("Only changes are recorded, so this is when the figure was last news."),
  pace: z
    .object({
      percentPerHour: z.number(),
      since: z.string(),
      reachesLimitAt: z.string().nullable().describe("Null if the window resets first."),
    })
    .nullable()
    .describe("Null without enough recent readings."),
});
export type Limit = z.infer<typeof limitSchema>;

export const limitHitSchema = z.object({
  window: z.string().nullable().describe("In Claude Code's words, which also name the limits of single models."),
  resetsAt: z.string().nullable(),
  at: z.string().describe("Of the first refused request."),
  sessionId: z.string().describe("Of the first refused request."),
  refusedRequests: z.number(),
});
export type LimitHit = z.infer<typeof limitHitSchema>;

export const planSchema = z.object({
  subscriber: z.boolean().describe("The caller has lately used a subscription."),
  coversFilters: z.boolean().describe("No session under these filters is someone else's, or ran on an API key."),
  hasStatusLine: z.boolean().describe("Hookscope's status line was set up in a recent session's settings."),
  replacedIn: z
    .array(z.object({ project: z.string().nullable(), layer: z.enum(SETTINGS_LAYERS) }))
    .describe("Recent projects whose own or managed settings set another status line."),
});
export type Plan = z.infer<typeof planSchema>;

export const limitHistoryQuerySchema = pageQuerySchema.extend({ window: window.default("five_hour") });

export const pastWindowSchema = z.object({
  startsAt: z.string(),
  resetsAt: z.string(),
  peakPercent: z.number().nullable().describe("The highest that was reported. Null if only a hit tells of the window."),
  wasHit: z.boolean(),
});
export type PastWindow = z.infer<typeof pastWindowSchema>;

export const limitUseQuerySchema = z.object({
  window: window.default("five_hour"),
  resetsAt: z.iso.datetime({ offset: true }).optional().describe("Names the window; by default the latest."),
});

const share = z.number().describe("Of the recorded use, weighted by API prices. Each list adds up to 1.");

export const limitUseSchema = z.object({
  period: z.object({ startsAt: z.string(), resetsAt: z.string() }).nullable().describe("Null if no window is known."),
  readings: z.array(z.object({ at: z.string(), usedPercent: z.number() })),
  sessions: z.array(z.object({ id: z.string(), title: z.string().nullable(), project: z.string().nullable(), share })),
  models: z.array(z.object({ model: z.string(), share })),
  avoidable: z.array(z.object({ cause: z.enum(CACHE_CAUSES).nullable().describe("Null for all other use."), share })),
  unpricedTokens: z.number().describe("Of models with no price, which are in no share."),
});
export type LimitUse = z.infer<typeof limitUseSchema>;
