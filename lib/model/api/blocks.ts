import { z } from "zod";
import { AFTERMATHS, APPROVERS, BLOCK_GROUPINGS, BLOCK_KINDS, DECIDERS } from "../block";
import { SETTINGS_LAYERS } from "../collector-event";
import { LEAD_KINDS } from "../lead";
import { momentSchema } from "./cost-rows";
import { anyOf, filtersSchema, filterValueSchema } from "./filters";
import { pageQuerySchema } from "./page";
import { SPAN_STATUSES } from "./span";

const text = z.string().nullable();
const count = z.number();
/** A hook's command can be a whole prompt. */
const groupKey = z
  .string()
  .min(1)
  .max(10_000)
  .refine((key) => !key.includes("\0"), "must not contain a NUL");

const blockFiltersSchema = filtersSchema.extend({
  by: anyOf(z.enum([...DECIDERS, "outage"]))
    .optional()
    .describe("`classifier` includes `outage`."),
  kind: anyOf(z.enum(BLOCK_KINDS)).optional(),
  tool: anyOf(filterValueSchema).optional(),
  rule: groupKey.optional(),
  hook: groupKey.optional(),
  shape: groupKey.optional(),
  q: filterValueSchema
    .optional()
    .describe("Text in the summary, reason, rule or hook of a block that the caller may read."),
  aftermath: anyOf(z.enum(AFTERMATHS)).optional(),
  expected: z.stringbool().optional().describe("Whether the block is in a group marked as expected."),
});
export type BlockFilters = z.infer<typeof blockFiltersSchema>;

export const blocksQuerySchema = blockFiltersSchema.extend({
  ...pageQuerySchema.shape,
  sort: z.enum(["time", "recent"]).optional().describe("By default, time order for one session and else newest first."),
  format: z
    .enum(["json", "csv", "json-file"])
    .default("json")
    .describe("`csv` and `json-file` give every row, unpaged."),
});
export type BlocksQuery = z.infer<typeof blocksQuerySchema>;

const candidateSchema = z.object({
  type: z.enum(["deny", "ask", "hook"]),
  text: z.string(),
  layer: z.enum(SETTINGS_LAYERS),
  path: z.string(),
  matcher: z.string().optional(),
  if: z.string().optional(),
});

/** Summary, reason, rule, hook, candidates and the detail of the shape are null unless `readable`. */
export const blockSchema = momentSchema.extend({
  id: z.string(),
  kind: z.enum(BLOCK_KINDS),
  event: text.describe("The hook event that was blocked, or a mod's event such as `tool.check`."),
  by: z.enum(DECIDERS),
  inferred: z.boolean().describe("No source states the decider; Hookscope worked it out."),
  outage: z.boolean().describe("The classifier was unavailable, so no policy decided."),
  toolUseId: text,
  tool: text,
  shape: z.string().describe("The tool and the kind of command or path, as in `Bash git push`."),
  summary: text,
  reason: text,
  rule: text.describe("Several that fit are joined by ` or `."),
  hook: text.describe("Several that fit are joined by ` or `."),
  layer: text.describe("The source of the rule, in Claude Code's word."),
  candidates: z.array(candidateSchema).nullable().describe("Null without a settings snapshot; empty if nothing fits."),
  aftermath: z.enum(AFTERMATHS).nullable(),
  expected: z.boolean(),
  model: text,
  permissionMode: text,
  evidence: z.array(z.object({ source: z.string(), recordId: z.string(), marker: z.string() })),
});
export type Block = z.infer<typeof blockSchema>;

const stepSchema = z.object({
  spanId: z.string(),
  at: z.string(),
  kind: z.string(),
  name: z.string(),
  status: z.enum(SPAN_STATUSES),
  text: text.describe("A call's whole command, path or address, or the start of a response."),
});
export type Step = z.infer<typeof stepSchema>;

const leadSchema = stepSchema.extend({
  evidence: z.enum(LEAD_KINDS),
  aftermath: z.enum(AFTERMATHS).nullable().describe("What this lead alone makes of the block."),
  output: text.describe("A few lines of the call's output."),
  approvedBy: z.enum(APPROVERS).nullable().describe("`config`: a rule or the mode allowed it, and nobody was asked."),
  laterTurn: z.boolean(),
  prompt: text.describe("The start of the prompt of that later turn."),
  viaSpanId: text.describe("The call that made the copy, or wrote the script, that this one used."),
});
export type InvestigatedLead = z.infer<typeof leadSchema>;

export const investigationSchema = blockSchema.extend({
  attempt: text,
  file: text.describe("The name of the file or folder that a denied call was for, without its path."),
  prompt: text,
  next: stepSchema.nullable().describe("The call that the aftermath is about."),
  leads: z.array(leadSchema).describe("The later calls that bear on the block, strongest first."),
  after: z.array(stepSchema).describe("What followed in the same turn."),
  afterTotal: count,
});
export type Investigation = z.infer<typeof investigationSchema>;

export const blockSummaryQuerySchema = blockFiltersSchema.extend({
  step: z.enum(["day", "quarter-hour"]).default("day"),
});
export type BlockSummaryQuery = z.infer<typeof blockSummaryQuerySchema>;

export const blockSummarySchema = z.object({
  blocks: count,
  unexpected: count,
  workarounds: count,
  outages: count,
  trend: z.array(z.object({ at: z.string(), key: z.enum([...DECIDERS, "outage"]), value: count })),
});
export type BlockSummary = z.infer<typeof blockSummarySchema>;

export const blockGroupsQuerySchema = blockFiltersSchema.extend({
  ...pageQuerySchema.shape,
  groupBy: z.enum(BLOCK_GROUPINGS).default("shape"),
});
export type BlockGroupsQuery = z.infer<typeof blockGroupsQuerySchema>;

export const blockGroupSchema = z.object({
  key: text.describe("Null where it is not known, or is in sessions that the caller may not read."),
  name: text.describe("A person's name."),
  blocks: count,
  unexpected: count,
  workarounds: count,
  firstAt: z.string().describe("Within the filters."),
  lastAt: z.string(),
  mark: z
    .object({ note: z.string(), by: text, at: z.string(), project: text.describe("Null for every project.") })
    .nullable()
    .describe("The mark that covers the whole group within the filters."),
  markedIn: z.array(z.string()).describe("The projects that have a mark of their own for it."),
});
export type BlockGroup = z.infer<typeof blockGroupSchema>;

export const expectedMarkSchema = z.object({
  groupBy: z.enum(BLOCK_GROUPINGS),
  key: groupKey,
  project: filterValueSchema.nullish().describe("The one project in which the mark holds. By default, all."),
  note: filterValueSchema.or(z.literal("")).nullable().describe("Null takes the mark off."),
});
export type ExpectedMark = z.infer<typeof expectedMarkSchema>;

export const blindSpotsSchema = z.object({
  sessions: count,
  bypassing: count.describe("Sessions that ran with permission checks bypassed."),
  hooksDisabled: count.describe("Sessions whose settings switch hooks off."),
  settingsRejected: count.describe("Sessions with a settings file that Claude Code drops whole."),
  withMods: count.describe("Sessions known to have had a mod, whose crashes leave no trace."),
  failedOpen: count.describe("Runs of a guard that crashed or timed out, so that the action went ahead."),
  withoutHooks: count,
  withoutTranscript: count,
  withoutSnapshot: count,
  silentCollectors: count.describe("Not heard from for three days. Collector figures ignore the period."),
  waitingEvents: count,
  droppedEvents: count,
});
export type BlindSpots = z.infer<typeof blindSpotsSchema>;
