import type { Decider } from "@/lib/model/block";
import type { HookRegistration } from "@/lib/model/collector-event";
import type { JsonObject } from "@/lib/model/record";
import type { HookSubject } from "./user-hooks";

/** How Claude Code reports one way of denying a call. */
export interface Denial {
  by: Decider;
  /** What the model is told. */
  text: string;
  /** The fields of the result's transcript row. */
  row: JsonObject;
  /** The attributes of OTLP's `tool_decision`. A path rule has none, and fires no PreToolUse either. */
  decision?: Record<string, string>;
  hook?: HookRegistration;
  /** The reason in a PermissionDenied event. */
  announced?: string;
}

export interface CallResult {
  /** As PostToolUse has it. */
  response: unknown;
  /** As the model sees it. */
  text: string;
}

/** A tool call, and what is to become of it. */
export interface PlannedCall {
  name: string;
  input: JsonObject;
  /** The MCP server whose tool it is. */
  server?: string;
  meanMs: number;
  /** About how much more it returns than the excerpt here. By default, as much as most calls. */
  unshownTokens?: number;
  run(subject: HookSubject): CallResult;
  error?: string;
  denial?: Denial;
  /** Needs a permission, which is given unless there is a `denial`. */
  asks?: boolean;
  /** The session's records stop here, because this is where it is right now. */
  pausesAt?: "asking" | "running";
  /** The person presses Esc while it runs. */
  interrupted?: boolean;
  before?(subject: HookSubject): void;
  after?(subject: HookSubject): void;
  /** The input that runs, after a hook has rewritten it. */
  rewritten?: JsonObject;
}
