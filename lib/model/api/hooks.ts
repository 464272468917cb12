import { z } from "zod";
import { HOOK_ANSWERS, HOOK_OUTCOMES } from "../block";
import { SETTINGS_LAYERS } from "../collector-event";
import { MISTAKE_CODES } from "../mistake";
import { formatSchema } from "./cost";
import { momentSchema } from "./cost-rows";
import { listQuerySchema } from "./filters";

const text = z.string().nullable();
const count = z.number();

export const registrationSchema = z.object({
  layer: z.enum(SETTINGS_LAYERS),
  path: z.string(),
  type: z.string(),
  matcher: text,
  if: text,
  timeout: count.nullable(),
  async: z.boolean(),
  onFailure: z.enum(["continue", "block"]),
});

const figuresSchema = z.object({
  runs: count.describe("The events that it fits, and any further runs that were seen."),
  blocks: count,
  crashes: count,
  timeouts: count,
  failedOpen: count,
  feedback: count,
  rewrites: count,
  injections: count,
  asks: count.describe("Runs that left the decision to the person."),
  asksApproved: count,
  asksRefused: count,
  notRun: count.describe("Events that it fits, on which telemetry shows that it did not run."),
  unsure: count.describe("Events that it fits, on which telemetry counts only some of the hooks that were due."),
  timedRuns: count,
  totalMs: count.nullable().describe("Over the timed runs."),
});
export type HookFigures = z.infer<typeof figuresSchema>;

const hookHealthSchema = z.object({
  event: z.string(),
  command: z.string().describe("For a mod, the name of its plugin."),
  registrations: z.array(registrationSchema).describe("Empty for a hook that ran but is in no current snapshot."),
  ...figuresSchema.shape,
  runsExact: z.boolean().describe("False where some runs could not be counted."),
  mistakes: z.array(z.object({ code: z.enum(MISTAKE_CODES), message: z.string() })),
  suggestion: text.describe("A change that would keep it from failing open."),
});
export type HookHealth = z.infer<typeof hookHealthSchema>;

const whyUnnamed = z.enum(["expired", "unrecorded"]);

const unnamedSchema = z.object({
  event: z.string(),
  why: whyUnnamed.describe("The name has expired, or the record never singled out one hook."),
  ...figuresSchema.shape,
});
export type UnnamedHooks = z.infer<typeof unnamedSchema>;

export const hooksSchema = z.object({
  items: z.array(hookHealthSchema),
  unnamed: z.array(unnamedSchema).describe("The runs and blocks of each event whose hook has no name."),
  totals: figuresSchema.describe("Of `items` and `unnamed` together."),
  nextCursor: z.null(),
  events: z
    .array(z.object({ event: z.string(), runs: count, totalMs: count }))
    .describe("All of an event's hooks together, from telemetry."),
  settingsProblems: z.array(z.object({ path: z.string(), rule: text, message: z.string() })),
});
export type Hooks = z.infer<typeof hooksSchema>;

export const hookRunsQuerySchema = listQuerySchema.extend({
  format: formatSchema,
  failedOpen: z.stringbool().optional(),
  unnamed: whyUnnamed.optional(),
  event: z
    .string()
    .max(200)
    .regex(/^[^\0]+$/)
    .optional(),
  command: z
    .string()
    .max(10_000)
    .regex(/^[^\0]+$/)
    .optional(),
});
export type HookRunsQuery = z.infer<typeof hookRunsQuerySchema>;

/** Command, message and summary are null unless `readable`. */
export const hookRunSchema = momentSchema.extend({
  event: z.string(),
  command: text,
  outcome: z.enum(HOOK_OUTCOMES),
  exitCode: count.nullable(),
  durationMs: count.nullable(),
  message: text,
  rewrote: z.boolean(),
  injected: z.boolean(),
  failedOpen: z.boolean(),
  blocked: z.boolean().describe("It stopped the action, by its answer or by failing."),
  badAnswer: z.boolean().describe("It printed an answer that Claude Code cannot use."),
  answer: z.enum(HOOK_ANSWERS).nullable().describe("Null unless it asked the person."),
  tool: text,
  toolUseId: text,
  summary: text.describe("Of the call that it ran for."),
});
export type HookRun = z.infer<typeof hookRunSchema>;
