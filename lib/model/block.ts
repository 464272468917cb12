import type { SettingsLayer } from "./collector-event";

/** `builtin` is one of Claude Code's own guards, which no rule or hook sets up. */
export const DECIDERS = ["rule", "hook", "user", "classifier", "mode", "builtin", "sandbox", "unknown"] as const;
export type Decider = (typeof DECIDERS)[number];

export const BLOCK_KINDS = ["tool", "prompt", "stop", "model_switch", "compaction", "turn", "other"] as const;
/** `turn` is a hook's `continue: false`; `other` is any further blockable event, which the block names. */
export type BlockKind = (typeof BLOCK_KINDS)[number];

/** Who let a call through. `config` is an allow rule or the permission mode: nobody was asked. */
export const APPROVERS = ["user", "hook", "classifier", "config"] as const;
export type Approver = (typeof APPROVERS)[number];

/** What raised a prompt that no allow rule would have spared: an ask rule, or a hook's `ask`. */
export type AskedBy = "rule" | "hook";

/** One observation behind a block. `marker` is a fixed phrase, never the user's text. */
export interface Evidence {
  source: string;
  recordId: string;
  marker: string;
}

export const HOOK_OUTCOMES = ["ok", "blocked", "feedback", "crashed", "timed_out", "cancelled"] as const;
export type HookOutcome = (typeof HOOK_OUTCOMES)[number];

/** What came of a hook's question: the action went ahead, it did not, or the record does not say. */
export const HOOK_ANSWERS = ["approved", "refused", "unknown"] as const;
export type HookAnswer = (typeof HOOK_ANSWERS)[number];

/** What became of an action that a hook can stop. */
export const ACTION_VERDICTS = ["allowed", "asked", "blocked"] as const;
export type ActionVerdict = (typeof ACTION_VERDICTS)[number];

/** A rule or hook from the session's settings that fits a block. An `ask` rule is why someone had to approve. */
export interface Candidate {
  type: "deny" | "ask" | "hook";
  /** The rule, or the hook's command. */
  text: string;
  layer: SettingsLayer;
  path: string;
  matcher?: string;
  if?: string;
}

/** What the model did about a denied call. `unknown`: a later call may have got it, and the record cannot tell. */
export const AFTERMATHS = [
  "workaround",
  "retry_ran",
  "workaround_blocked",
  "retried",
  "asked",
  "moved_on",
  "gave_up",
  "interrupted",
  "unknown",
] as const;
export type Aftermath = (typeof AFTERMATHS)[number];

/** What blocks are grouped by, and marked as expected by. */
export const BLOCK_GROUPINGS = ["rule", "hook", "shape", "project", "team", "person"] as const;
export type BlockGrouping = (typeof BLOCK_GROUPINGS)[number];
