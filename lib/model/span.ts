import type { Decider, HookOutcome } from "./block";
import type { CacheCause, Thread } from "./cache";
import type { Tokens } from "./usage";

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
export type SpanKind = (typeof SPAN_KINDS)[number];

/** `open` has no end yet; `unknown` never got one, and no source says why. */
export const SPAN_STATUSES = ["ok", "open", "failed", "blocked", "interrupted", "unknown"] as const;
export type SpanStatus = (typeof SPAN_STATUSES)[number];

/** One row of a timeline. A field that does not apply is absent; one that applies but is unknown is null. */
export interface Span {
  /** Unique within the session. A tool call's is its tool-use id. */
  id: string;
  kind: SpanKind;
  /** The id of the prompt span that heads its turn; absent before the first prompt. */
  turnId?: string;
  /** A subagent's tool call, the subagent that a row ran in, or the tool call that a hook ran for. */
  parentId?: string;
  startMs: number;
  /** For a prompt, the length of its turn. */
  durationMs: number | null;
  status: SpanStatus;
  /** Free of content: a tool, model, event or subagent type. */
  name: string;
  /** One line of content. */
  summary?: string;
  model?: string;
  /** A response's own figures, or the sum over a turn or a subagent. */
  tokens?: Tokens;
  costUsd?: number | null;
  thread?: Thread;
  /** Prompt size of a main-thread response. */
  contextTokens?: number;
  cacheCause?: CacheCause;
  /** Claude Code's estimate for a switch or resume. */
  estimatedUsd?: number | null;
  fromModel?: string;
  /** The response that asked for this call; calls that share one may run in parallel. */
  responseId?: string;
  /** Time spent waiting for permission, within `durationMs`. */
  waitMs?: number;
  /** The tool's own run time, without hooks or waiting. */
  runMs?: number;
  /** No source measured `runMs`: the tool ran for that long at most. */
  upperBound?: true;
  /** The call returned and went on in the background. Its end and status are those of that work. */
  background?: true;
  /** How long such a call took to return. A command that outlasts its timeout is moved to the background only then. */
  foregroundMs?: number;
  /** A hook changed the call's input. */
  rewritten?: true;
  /** The person took this turn back. What it did and cost still counts. */
  rewound?: true;
  /** On a call that a hook put off until the session is resumed, and on that hook's row. */
  deferred?: true;
  blockId?: string;
  blockedBy?: Decider;
  hookOutcome?: HookOutcome;
}

/** The parts of a tool's input that permission rules look at. */
export interface CallTarget {
  command?: string;
  path?: string;
  url?: string;
  /** A skill or a subagent type. */
  name?: string;
  /** The input's other plain fields, for `Tool(param:value)` rules. Null stands for free text, which is not kept here. */
  params?: Record<string, string | null>;
}

/** What a call is aimed at, whatever its options. */
export function withoutParams({ params: _params, ...aim }: CallTarget = {}): CallTarget | undefined {
  return Object.values(aim).some((part) => part !== undefined) ? aim : undefined;
}

/** A span as stored: with what search, the rule tester and the side panel need. */
export interface StoredSpan extends Span {
  recordIds: string[];
  /** Searchable content in full: the prompt, the error, the block's reason. */
  text?: string;
  target?: CallTarget;
  /** A call's skill or subagent type, or a command's skill. Unlike the target, it outlives the content. */
  detail?: string;
  cwd?: string;
}

/** The name of a response by the advisor, a second model that the main one consults. */
export const ADVISOR = "Advisor";
/** The name of a request that the API's safeguards declined. Any reply in its records is another model's. */
export const DECLINED_REQUEST = "Declined request";

/** When the rows after a span could begin. */
export const heldUntil = ({ startMs, foregroundMs, durationMs }: Span): number =>
  startMs + (foregroundMs ?? durationMs ?? 0);

export const isFailedCall = ({ kind, status }: Span): boolean => kind === "tool" && status === "failed";

/** What arrived in the user's turn, whether or not it opened one. */
export const isPrompt = ({ kind }: Pick<Span, "kind">): boolean => kind === "prompt" || kind === "queued";

/** Something that a person or the model said. The event that ends a turn carries its last reply. */
export const isMessage = ({ kind, name, status }: Span): boolean =>
  isPrompt({ kind }) || kind === "response" || (kind === "event" && name === "Stop" && status === "ok");
