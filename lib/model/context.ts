/** What can fill a model's context. */
export const CONTEXT_KINDS = [
  /** The system prompt, and whatever else opens every request that no source itemises. */
  "base",
  "tool_definitions",
  /** The lists of skills, subagents and deferred tools, and MCP servers' instructions. */
  "listing",
  "instructions",
  "skill",
  "hook",
  "prompt",
  /** A file that was mentioned in a prompt, selected in an editor or attached again after a compaction. */
  "file",
  "reply",
  "thinking",
  "tool_result",
  /** A Read whose result the context already held. */
  "reread",
  "summary",
  /** Claude Code's own notes to the model. */
  "reminder",
  /** Growth that nothing in the record accounts for. */
  "unrecorded",
] as const;
export type ContextKind = (typeof CONTEXT_KINDS)[number];

/** These come first in a request, and outlive a compaction. */
export const PREFIX_KINDS: readonly ContextKind[] = ["base", "tool_definitions"];
export const RESULT_KINDS: readonly ContextKind[] = ["tool_result", "reread"];

export const CONTEXT_GROUPS = ["kind", "tool", "mcpServer", "skill", "instructions", "hook"] as const;
export type ContextGroup = (typeof CONTEXT_GROUPS)[number];

/** The groupings of all spend that go by what the context carried. */
export const CARRIED_GROUPS = ["skill", "mcpServer"] as const;
export type CarriedGroup = (typeof CARRIED_GROUPS)[number];

/** About the 200 lines that Claude Code's manual advises for a CLAUDE.md file. */
export const LEAN_INSTRUCTIONS_TOKENS = 2500;

/** What a thing in the context is. */
export interface ContextPart {
  kind: ContextKind;
  /** A tool, a skill, a hook's event or the scope of an instruction file. An MCP server's own part is `mcp__SERVER`. */
  name?: string;
  /** A file's path or a hook's command. It is content. */
  label?: string;
}

export interface ContextEntry extends ContextPart {
  /** The span that it came from: an id, or in a stored trace the span's place in its segment. */
  span?: string | number;
  tokens: number;
  /** The API's counts give its size. Otherwise it has a share of the growth, by its length. */
  measured?: true;
}

/** Items left the context, or changed their size. An item's number is its place among all that entered its thread. */
export interface ContextChange {
  /** What each kind's sizes are multiplied by. */
  factors?: Partial<Record<ContextKind, number>>;
  /** Items that `factors` leaves alone. */
  kept?: number[];
  dropped?: number[];
}

export function factorOf({ factors, kept, dropped }: ContextChange, kind: ContextKind, item: number | undefined) {
  if (item !== undefined && kept?.includes(item)) return 1;
  return item !== undefined && dropped?.includes(item) ? 0 : (factors?.[kind] ?? 1);
}

/** A request's prompt in the order in which it is cached: the prefix, the conversation so far, and what is new. */
export type Thirds<Value> = [prefix: Value, earlier: Value, added: Value];

/** One request of a thread. */
export interface ContextStep {
  span: string | number;
  tokens: number;
  /** What it paid for its prompt. Absent where the model has no price. */
  nanos?: Thirds<number>;
  /** What a fork took over from its parent. */
  inherited?: ContextEntry[];
  changes?: ContextChange[];
  added: ContextEntry[];
}

/** A thread's requests in one segment. Replaying a session's traces gives each item's size and cost. */
export interface ContextTrace {
  /** A subagent's span. Absent for the main thread. */
  thread?: string;
  steps: ContextStep[];
}
