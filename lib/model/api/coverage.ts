import { z } from "zod";
import { SETTINGS_LAYERS } from "../collector-event";
import {
  CHANGE_TYPES,
  COVERAGE_STATUSES,
  ITEM_KINDS,
  OFF_REASONS,
  UNKNOWN_REASONS,
  WITHOUT_REASONS,
} from "../coverage";
import { filtersSchema, filterValueSchema, listQuerySchema } from "./filters";
import { pageSchema } from "./page";

const text = z.string().nullable();
const count = z.int().nonnegative();
const layer = z.enum(SETTINGS_LAYERS);

const itemIdSchema = z
  .string()
  .max(1000)
  .regex(new RegExp(`^(?:${ITEM_KINDS.join("|")})\\.[\\da-f]{16}(?:\\.[\\da-f]{12})*$`), "must be the id of an item");

const itemSchema = z.object({
  id: z.string().describe("The same on every machine. It holds no content."),
  kind: z.enum(ITEM_KINDS),
  text: text.describe("The rule, command or name. Null for a required item that is in no settings that you may read."),
  event: text,
  matcher: text,
  if: text,
  async: z.boolean(),
  plugin: text.describe("The plugin that brings a hook."),
});
export type Item = z.infer<typeof itemSchema>;

export const requirementSchema = z.object({
  id: itemIdSchema,
  project: text.describe("Null for every project."),
  name: z.string().describe("Shown to everyone, and in alerts."),
  since: z.iso.datetime(),
});
export type Requirement = z.infer<typeof requirementSchema>;

export const requirementChangeSchema = z.object({
  id: itemIdSchema,
  required: z.boolean(),
  project: filterValueSchema.nullable().default(null).describe("Null for every project."),
  name: z
    .string()
    .trim()
    .max(100)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must be one line of text")
    .default("")
    .describe("Shown to everyone, and in alerts."),
});
export type RequirementChange = z.infer<typeof requirementChangeSchema>;

const tallySchema = z.object({ has: count, without: count, unknown: count });

const coveredItemSchema = itemSchema.extend({
  isGuard: z.boolean().describe("It can stop an action."),
  layers: z.array(layer),
  projects: z.array(text).nullable().describe("Where it is looked for. Null for every project."),
  required: z.array(requirementSchema),
  people: tallySchema.describe("By their latest settings. Those who worked only in other projects are left out."),
  without: z.array(z.string()).describe("The names of the people who lack it."),
  sessions: tallySchema.describe("A session is without it if it was at any time in the period."),
});
export type CoveredItem = z.infer<typeof coveredItemSchema>;

export const coverageQuerySchema = listQuerySchema.extend({
  kind: z.enum(ITEM_KINDS).optional(),
  q: filterValueSchema.optional().describe("Text in the rule, command or name."),
});
export type CoverageQuery = z.infer<typeof coverageQuerySchema>;

const reason = z.enum([...WITHOUT_REASONS, ...UNKNOWN_REASONS]).nullable();

export const coverageSchema = pageSchema(coveredItemSchema).extend({
  unknownPeople: z
    .array(z.object({ personId: z.string(), person: z.string(), reason: z.enum(UNKNOWN_REASONS) }))
    .describe("Those of whom no settings are known in the period."),
});
export type Coverage = z.infer<typeof coverageSchema>;

const placeSchema = z.object({
  machine: text,
  configDir: text.describe("Tells two installations on one machine apart."),
  project: text,
  status: z.enum(COVERAGE_STATUSES),
  reason,
  layer: layer.nullable(),
  path: text,
  since: text.describe("The first of the unbroken run of records that have it."),
  sinceIsFirstRecord: z.boolean().describe("No earlier record lacks it, so it may be older."),
  sessionId: z.string().describe("The latest session there."),
  lastAt: z.string(),
});
export type CoveragePlace = z.infer<typeof placeSchema>;

const personCoverageSchema = z.object({
  personId: z.string(),
  person: z.string(),
  status: z.enum(COVERAGE_STATUSES).describe("The worst of their places, and unknown if they have none."),
  places: z.array(placeSchema).describe("One for each machine and project that they worked in."),
  sessions: tallySchema,
  sessionsWithout: z
    .array(z.object({ sessionId: z.string(), project: text, lastAt: z.string() }))
    .describe("The latest five."),
});
export type PersonCoverage = z.infer<typeof personCoverageSchema>;

export const itemQuerySchema = filtersSchema.extend({
  id: itemIdSchema.optional(),
  kind: z.enum(ITEM_KINDS).optional().describe("With `text`, in place of `id`."),
  text: z.string().min(1).max(4000).optional().describe("As a settings file has it."),
  event: filterValueSchema.optional().describe("Of a hook."),
  matcher: filterValueSchema.optional(),
});
export type ItemQuery = z.infer<typeof itemQuerySchema>;

export const itemCoverageSchema = z.object({
  item: coveredItemSchema.nullable().describe("Null if no settings that you may read hold it, unless it is a rule."),
  people: z.array(personCoverageSchema),
});
export type ItemCoverage = z.infer<typeof itemCoverageSchema>;

export const settingsChangeSchema = z.object({
  at: z.string().describe("When it was first seen."),
  lastSeenBefore: z.string().describe("When the settings were last seen without the change."),
  type: z.enum(CHANGE_TYPES),
  reason: z.enum(OFF_REASONS).nullable(),
  weakens: z.boolean().describe("A deny rule, a guard or a required item is no longer in force."),
  item: itemSchema,
  layer,
  personId: z.string(),
  person: z.string(),
  machine: text,
  project: text.describe("Null for a change that holds in every project on the machine."),
  sessionId: z.string(),
});
export type SettingsChange = z.infer<typeof settingsChangeSchema>;
