import { z } from "zod";
import { MAX_QUERY_CHARS } from "../limits";
import { filterValueSchema, listQuerySchema } from "./filters";

const text = z.string().nullable();
const names = z.array(filterValueSchema).max(100).optional();

export const eventsQuerySchema = listQuerySchema.extend({
  event: names.describe("A `hook_event_name`. Repeat it for several."),
  tool: names.describe("A `tool_name`. Repeat it for several."),
  q: z.string().max(MAX_QUERY_CHARS).optional().describe("Text that a value or a field's name holds, in any case."),
  expired: z.stringbool().default(false).describe("Also list the events whose content has expired, without a payload."),
  payloads: z.stringbool().default(true).describe("False leaves the payloads out."),
});
export type EventsQuery = z.output<typeof eventsQuerySchema>;

export const hookEventSchema = z.object({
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
  payload: z.record(z.string(), z.unknown()).nullable().describe("The hook's input, with secrets masked."),
});
export type HookEvent = z.infer<typeof hookEventSchema>;

export const eventsPageSchema = z.object({
  items: z.array(hookEventSchema).describe("A page ends early after 16 MB of payloads, so it can even be empty."),
  nextCursor: z.string().nullable(),
  readBackTo: text.describe("The time of the oldest event that was looked at for this page."),
});
export type EventsPage = z.infer<typeof eventsPageSchema>;
