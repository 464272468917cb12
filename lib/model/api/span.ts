import { z } from "zod";
import { DECIDERS, HOOK_OUTCOMES } from "../block";
import { CACHE_CAUSES, THREADS } from "../cache";
import { TOKEN_KINDS } from "../usage";

export const SPAN_KINDS = [
  /** Heads a turn: a person's prompt, a slash command, a task notification or an agent's message, as `name` says. */
  "prompt",
  /** One that a running turn took in: a message that was typed meanwhile, or a notification. */
  "queued",
  "response",
  "tool",
  "subagent",
  "switch",
  "resume",
  "compaction",
  /** A run of one of the user's own hooks that did something worth seeing. */
  "hook",
  /** Everything else, unknown hook events included; `name` is the event's. */
  "event",
] as const;

/** `open` has no end yet; `unknown` never got one, and no source says why. */
export const SPAN_STATUSES = ["ok", "open", "failed", "blocked", "interrupted", "unknown"] as const;

const usd = z.number().nullable();

export const spanSchema = z.object({
  id: z.string().describe("Unique within the session. A tool call's is its tool-use id."),
  kind: z.enum(SPAN_KINDS),
  turnId: z.string().optional().describe("The prompt that heads its turn. Absent before the first prompt."),
  parentId: z.string().optional().describe("A subagent's tool call, the subagent of a row, or the call of a hook run."),
  startMs: z.number(),
  durationMs: z.number().nullable().describe("For a prompt, the length of its turn."),
  status: z.enum(SPAN_STATUSES),
  name: z.string().describe("Free of content: a tool, model, event or subagent type."),
  summary: z.string().optional().describe("One line of content."),
  model: z.string().optional(),
  tokens: z.record(z.enum(TOKEN_KINDS), z.number()).optional().describe("Its own, or the sum over a turn or subagent."),
  costUsd: usd.optional().describe("For a prompt or subagent, the sum over its responses."),
  contextTokens: z.number().optional().describe("Prompt size of a main-thread response."),
  estimatedUsd: usd.optional().describe("Claude Code's estimate for a switch or resume."),
  fromModel: z.string().optional(),
  responseId: z.string().optional().describe("The response that asked for this call. Its calls may run in parallel."),
  waitMs: z.number().optional().describe("Time spent waiting for permission, within `durationMs`."),
  runMs: z.number().optional().describe("The tool's own run time, without hooks or waiting."),
  upperBound: z.literal(true).optional().describe("No source measured `runMs`: the tool ran for that long at most."),
  background: z.literal(true).optional().describe("The call went on in the background, and ends when that work does."),
  // A command that outlasts its timeout is moved to the background only then.
  foregroundMs: z.number().optional().describe("How long a call in the background took to return."),
  rewritten: z.literal(true).optional().describe("A hook changed the call's input."),
  rewound: z.literal(true).optional().describe("On a prompt whose turn the person took back. Its cost still counts."),
  deferred: z.literal(true).optional().describe("On a call that a hook put off, and on that hook's row."),
  blockId: z.string().optional(),
  blockedBy: z.enum(DECIDERS).optional(),
  thread: z.enum(THREADS).optional(),
  cacheCause: z.enum(CACHE_CAUSES).optional(),
  hookOutcome: z.enum(HOOK_OUTCOMES).optional(),
});

/** A timeline row in a list that spans sessions. */
export const spanRefSchema = z.object({
  sessionId: z.string(),
  sessionTitle: z.string().nullable(),
  project: z.string().nullable(),
  spanId: z.string(),
  at: z.iso.datetime(),
  name: z.string(),
  status: z.enum(SPAN_STATUSES),
});
export type SpanRef = z.infer<typeof spanRefSchema>;
