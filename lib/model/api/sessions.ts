import { z } from "zod";
import { SOURCES } from "../record";
import { SESSION_FLAGS, SESSION_GAPS, SESSION_SORTS, SESSION_STATUSES } from "../session-status";
import { TOKEN_KINDS } from "../usage";
import { caveatsSchema } from "./cost";
import { billingSchema, filterValueSchema, listQuerySchema } from "./filters";

export const sessionParamsSchema = z.object({ id: filterValueSchema.describe("Claude Code's `session_id`.") });

export const sessionsQuerySchema = listQuerySchema.extend({
  idPrefix: filterValueSchema.optional().describe("The start of a session's id."),
  status: z.array(z.enum(SESSION_STATUSES)).optional().describe("Any of these."),
  has: z.array(z.enum(SESSION_FLAGS)).optional().describe("All of these."),
  gap: z.enum(SESSION_GAPS).optional().describe("The sessions behind that count of `/blocks/blind-spots`."),
  file: filterValueSchema
    .optional()
    .describe(
      "A file or folder that the session edited, or that one of its commands wrote: whole names of its path, such as `tax.js` or `src/tax.js`. Finds only sessions that the caller may read.",
    ),
  sort: z.enum(SESSION_SORTS).default("recent"),
  order: z.enum(["asc", "desc"]).default("desc"),
});
export type SessionsQuery = z.infer<typeof sessionsQuerySchema>;

const text = z.string().nullable();
const usd = z.number().nullable();

const waitingSchema = z.object({
  since: z.iso.datetime(),
  tool: text.describe("Null for a question that belongs to no call."),
  summary: text.describe("The call's command or path. Null unless the caller may read the session's content."),
  spanId: text,
});
export type Waiting = z.infer<typeof waitingSchema>;

export const sessionSchema = z.object({
  id: z.string(),
  readable: z.boolean().describe("Whether the caller may read its content. If not, `title` and `cwd` are null."),
  contentExpired: z.boolean().describe("Whether its content has expired, from its start up to some time."),
  title: text,
  project: text,
  branch: text,
  personId: z.string(),
  personName: text,
  team: text.describe("When it started."),
  billing: billingSchema,
  status: z.enum(SESSION_STATUSES),
  waiting: waitingSchema.nullable().describe("What it waits for, while its status is `waiting`."),
  startedAt: z.iso.datetime(),
  lastAt: z.iso.datetime(),
  activeMs: z.number(),
  models: z.array(z.string()),
  sources: z.array(z.enum(SOURCES)),
  isFork: z.boolean(),
  events: z.number(),
  prompts: z.number(),
  toolCalls: z.number(),
  failedToolCalls: z.number(),
  subagents: z.number(),
  blocks: z.number(),
  switches: z.number(),
  resumes: z.number(),
  compactions: z.number(),
  tokens: z.record(z.enum(TOKEN_KINDS), z.number()).nullable().describe("Null while no source reports usage."),
  costUsd: usd,
  caveats: caveatsSchema,
  unpricedTokens: z.number().describe("Tokens of models with no price, which `costUsd` leaves out."),
  estimatedUsd: usd.describe("Claude Code's estimates of what its switches and resumes wrote to the cache."),
});
export type Session = z.infer<typeof sessionSchema>;

const relativeSchema = z.object({ id: z.string(), title: text, recorded: z.boolean() });
export type RelatedSession = z.infer<typeof relativeSchema>;

export const sessionDetailSchema = sessionSchema.extend({
  cwd: text,
  machine: text,
  osUser: text,
  clientVersion: text,
  permissionModes: z.array(z.string()),
  shared: z.boolean(),
  cacheHitRate: z.number().nullable().describe("The share of prompt tokens that were read from the cache."),
  unitemisedUsd: usd.describe("What Claude Code's own total holds beyond the requests that a source lists."),
  unknowns: z.array(z.string()).describe("What the missing sources and the caveats leave unknown, in words."),
  parent: relativeSchema.nullable().describe("The session that this one was forked from."),
  forks: z.array(relativeSchema),
});
export type SessionDetail = z.infer<typeof sessionDetailSchema>;

export const activitySchema = z.object({
  lastAt: z.iso.datetime().nullable().describe("The time of the latest event, or null before the first."),
  contentExpiredThrough: z.iso.datetime().nullable().describe("The time up to which retention has removed content."),
  rebuilding: z.number().describe("The sessions that wait to be derived again, as after an upgrade."),
  team: z.boolean().describe("Whether the server has more than one person."),
});
export type Activity = z.infer<typeof activitySchema>;
