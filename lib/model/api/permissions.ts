import { z } from "zod";
import { BEHAVIORS } from "../behavior";
import { filtersSchema, filterValueSchema, listQuerySchema } from "./filters";
import { pageQuerySchema } from "./page";
import { SPAN_STATUSES } from "./span";

const count = z.number();

export const frictionQuerySchema = listQuerySchema.extend({ limit: pageQuerySchema.shape.limit.unwrap().default(25) });
export type FrictionQuery = z.infer<typeof frictionQuerySchema>;

export const frictionSchema = z.object({
  shape: z.string().describe("Only the tool, for sessions that the caller may not read."),
  approved: count,
  denied: count,
  waitMs: count.nullable().describe("In total, over the prompts whose wait is known."),
  averageWaitMs: count.nullable(),
  lastAt: z.string(),
  examples: z.array(z.object({ text: z.string(), approved: count })),
  suggestion: z.object({ rules: z.array(z.string()), note: z.string().nullable(), covers: count }),
});
export type Friction = z.infer<typeof frictionSchema>;

export const ruleTestQuerySchema = filtersSchema.extend({
  rule: filterValueSchema.describe("One rule, or several in quotes with commas between, as in a settings file."),
  behavior: z.enum(BEHAVIORS).default("deny"),
  cursor: pageQuerySchema.shape.cursor,
});
export type RuleTestQuery = z.infer<typeof ruleTestQuerySchema>;

export const RULE_EFFECTS = ["stopped", "spared", "unchanged", "partly", "overruled", "unknown"] as const;
export type RuleEffect = (typeof RULE_EFFECTS)[number];

const matchSchema = z.object({
  sessionId: z.string(),
  spanId: z.string(),
  at: z.string(),
  tool: z.string(),
  summary: z.string().nullable(),
  status: z.enum(SPAN_STATUSES),
  effect: z.enum(RULE_EFFECTS),
});
export type RuleMatch = z.infer<typeof matchSchema>;

export const ruleTestSchema = z.object({
  rules: z.array(z.string()).describe("The rules that were tested, one by one."),
  mistake: z.string().nullable().describe("Why the rule does not do what it seems to."),
  tested: count.describe("Calls on this page that the rule could apply to."),
  untested: count.describe("Further such calls, whose input has expired or was not recorded."),
  effects: z.record(z.enum(RULE_EFFECTS), count),
  items: z.array(matchSchema).describe("The newest matches of each effect; `effects` counts them all."),
  nextCursor: z.string().nullable().describe("Leads to older calls."),
});
export type RuleTest = z.infer<typeof ruleTestSchema>;
