import { z } from "zod";
import { SETTINGS_LAYERS } from "../collector-event";
import { MISTAKE_CODES } from "../mistake";
import { formatSchema } from "./cost";
import { momentSchema } from "./cost-rows";
import { filtersSchema } from "./filters";
import { pageQuerySchema } from "./page";

const text = z.string().nullable();
const count = z.number();

const registrationSchema = z.object({
  layer: z.enum(SETTINGS_LAYERS),
  path: z.string(),
  type: z.string(),
  matcher: text,
  if: text,
  timeout: count.nullable(),
  async: z.boolean(),
});

export const hookHealthSchema = z.object({
  event: z.string(),
  command: z.string(),
  registrations: z.array(registrationSchema).describe("Empty for a hook that ran but is in no current snapshot."),
  runs: count.describe("The events that it fits, or the runs seen if they are more."),
  runsExact: z.boolean().describe("False where only the runs that left a trace could be counted."),
  blocks: count,
  crashes: count,
  timeouts: count,
  failedOpen: count,
  feedback: count,
  rewrites: count,
  injections: count,
  timedRuns: count,
  totalMs: count.nullable().describe("Over the timed runs."),
  mistakes: z.array(z.object({ code: z.enum(MISTAKE_CODES), message: z.string() })),
});
export type HookHealth = z.infer<typeof hookHealthSchema>;

export const hooksSchema = z.object({
  items: z.array(hookHealthSchema),
  nextCursor: z.null(),
  events: z
    .array(z.object({ event: z.string(), runs: count, totalMs: count }))
    .describe("All of an event's hooks together, from telemetry."),
  settingsProblems: z.array(z.object({ path: z.string(), rule: text, message: z.string() })),
});
export type Hooks = z.infer<typeof hooksSchema>;

export const hookRunsQuerySchema = filtersSchema.extend({
  ...pageQuerySchema.shape,
  format: formatSchema,
  failedOpen: z.stringbool().optional(),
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
  outcome: z.enum(["ok", "blocked", "feedback", "crashed", "timed_out", "cancelled"]),
  exitCode: count.nullable(),
  durationMs: count.nullable(),
  message: text,
  rewrote: z.boolean(),
  injected: z.boolean(),
  failedOpen: z.boolean(),
  tool: text,
  toolUseId: text,
  summary: text.describe("Of the call that it ran for."),
});
export type HookRun = z.infer<typeof hookRunSchema>;
