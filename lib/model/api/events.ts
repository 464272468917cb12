import { z } from "zod";
import { ACTION_VERDICTS, DECIDERS } from "../block";
import { MAX_ID_LENGTH, MAX_QUERY_CHARS } from "../limits";
import { anyOf, filtersSchema, filterValueSchema } from "./filters";
import { hookRunSchema, registrationSchema } from "./hooks";
import { pageQuerySchema, pageSchema } from "./page";
import { sessionParamsSchema } from "./sessions";

const text = z.string().nullable();
const typed = z.string().max(MAX_QUERY_CHARS).optional();

const eventFiltersSchema = filtersSchema.extend({
  event: anyOf(filterValueSchema).optional().describe("A `hook_event_name`. Repeat it to keep any of several."),
  tool: anyOf(filterValueSchema).optional().describe("A `tool_name`. Repeat it to keep any of several."),
});

export const eventsQuerySchema = eventFiltersSchema.extend({
  ...pageQuerySchema.shape,
  q: typed.describe("Text that a value or a field's name holds, in any case."),
  matcher: typed.describe("A hook's matcher. It sets each event's `fires`."),
  if: typed.describe("A hook's `if`. It sets each event's `fires`."),
  onlyFiring: z.stringbool().default(false).describe("Leaves out the events whose `fires` is false."),
  expired: z.stringbool().default(false).describe("Also list the events whose content has expired, without a payload."),
  payloads: z.stringbool().default(true).describe("False leaves the payloads out."),
  outcomes: z.stringbool().default(false).describe("Sets each event's `outcome` and `projectDir`."),
});
export type EventsQuery = z.output<typeof eventsQuerySchema>;

const hookEventSchema = z.object({
  id: z.string().describe("Unique within its session."),
  at: z.string(),
  sessionId: z.string(),
  sessionTitle: text,
  project: text,
  personId: z.string(),
  person: text,
  event: text,
  tool: text,
  summary: text.describe("One line: the command, path, prompt or message."),
  expired: z.boolean(),
  metadataOnly: z.boolean().describe("It was recorded at the metadata level, so `payload` is not what a hook got."),
  payload: z.record(z.string(), z.unknown()).nullable().describe("The hook's input, with secrets masked."),
});
export type HookEvent = z.infer<typeof hookEventSchema>;

const eventOutcomeSchema = z.object({
  verdict: z.enum(ACTION_VERDICTS).describe("A hook's question is `asked`, whatever the answer was."),
  isCertain: z.boolean().describe("False where nothing shows a block, and nothing shows that the action went ahead."),
  by: z.enum(DECIDERS).nullable().describe("Null where the permission settings allowed it, or asked."),
  hookEvent: text.describe("The event of the hook that decided."),
  hook: text,
  hasAskRule: z.boolean().describe("An ask rule raised a prompt, which a PreToolUse hook cannot spare."),
  spanId: text.describe("Its row on the timeline."),
});
export type EventOutcome = z.infer<typeof eventOutcomeSchema>;

const listedEventSchema = hookEventSchema.extend({
  outcome: eventOutcomeSchema.optional().describe("What became of the action that the event announced."),
  projectDir: text.optional().describe("The folder that its session was started in."),
  fires: z.boolean().nullable().optional().describe("With `matcher` or `if`. Null where the record cannot tell."),
});
export type ListedEvent = z.infer<typeof listedEventSchema>;

export const eventsPageSchema = z.object({
  items: z.array(listedEventSchema).describe("A page ends early after 16 MB or 5,000 events read, so it can be empty."),
  nextCursor: text,
  read: z.object({ newestAt: z.string(), oldestAt: z.string() }).nullable().describe("The events that were looked at."),
  mistakes: z.array(z.string()).describe("Why `matcher` or `if` does not do what it seems to."),
});
export type EventsPage = z.infer<typeof eventsPageSchema>;

export const eventParamsSchema = sessionParamsSchema.extend({ eventId: filterValueSchema.max(MAX_ID_LENGTH) });

const eventHookSchema = z.object({
  command: text.describe("Null where no source names the hook."),
  registration: registrationSchema
    .pick({ layer: true, path: true, matcher: true, if: true })
    .nullable()
    .describe("Null for a hook that ran but is not in the recorded settings."),
  status: z
    .enum(["ran", "due", "unsure", "not_run", "other_matcher", "other_if", "off"])
    .describe("`ran`: a source shows its run. `due`: it fits, and Claude Code reports nothing of a quiet success."),
  run: hookRunSchema
    .pick({ outcome: true, exitCode: true, durationMs: true, message: true, rewrote: true, injected: true })
    .extend(hookRunSchema.pick({ failedOpen: true, blocked: true, badAnswer: true, answer: true }).shape)
    .nullable(),
});
export type EventHook = z.infer<typeof eventHookSchema>;

export const eventDetailSchema = hookEventSchema.extend({
  spanId: text.describe("Its row on the timeline, or else the last one before it."),
  clientVersion: text,
  hasSettings: z.boolean().describe("False where no record of the settings says which hooks were due."),
  hooks: z
    .array(eventHookSchema)
    .describe("Those registered for this event and those seen to run, but for the collector."),
});
export type EventDetail = z.infer<typeof eventDetailSchema>;

export const fieldsQuerySchema = eventFiltersSchema.extend({ cursor: pageQuerySchema.shape.cursor });
export type FieldsQuery = z.output<typeof fieldsQuerySchema>;

const versionsSchema = z
  .array(z.object({ version: text, events: z.number() }))
  .describe("Oldest first. Only transcripts and telemetry name a version, so it is null for hooks alone.");
export type VersionCounts = z.infer<typeof versionsSchema>;

const fieldSchema = z.object({
  path: z.string().describe("As jq writes it, such as `.tool_calls[].tool_name`."),
  types: z.array(z.string()),
  example: text.describe("The start of its latest plain value, as JSON."),
  versions: versionsSchema,
});
export type SeenField = z.infer<typeof fieldSchema>;

const eventFieldsSchema = z.object({
  event: text,
  tool: text.describe("Set for the fields within that tool's `tool_input` and `tool_response`."),
  versions: versionsSchema,
  fields: z.array(fieldSchema),
  hasMore: z.boolean().describe("Some fields are left out, as there are too many."),
});
export type EventFields = z.infer<typeof eventFieldsSchema>;

export const fieldsPageSchema = pageSchema(eventFieldsSchema);
