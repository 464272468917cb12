import { HOUR_MS } from "@/lib/common/time";

export const SESSION_STATUSES = ["working", "waiting", "idle", "ended", "abandoned", "inactive"] as const;
export type SessionStatus = (typeof SESSION_STATUSES)[number];

/** A crash, or an interrupt on an older client, sends no event, so a turn that has been silent this long is over. */
export const IDLE_AFTER_MS = 30 * 60_000;
/** A closed terminal or a crash sends no SessionEnd. */
export const ABANDONED_AFTER_MS = 12 * HOUR_MS;

export const STATUS_MEANINGS: Record<SessionStatus, string> = {
  working: "A turn is in progress.",
  waiting: "Claude Code is waiting for a permission or an answer.",
  idle: "Open, with no turn in progress.",
  ended: "Claude Code reported its end, and it has not been resumed since.",
  abandoned: "Silent for 12 hours, and Claude Code reported no end.",
  inactive: "Silent for 12 hours. It was recorded without hooks, and only they report an end.",
};

export const SESSION_SORTS = ["recent", "cost", "duration", "toolCalls", "blocks"] as const;
export type SessionSort = (typeof SESSION_SORTS)[number];

export const SESSION_FLAGS = ["blocks", "failures", "switches"] as const;
export type SessionFlag = (typeof SESSION_FLAGS)[number];

/** Why a session can hide a block, or an action that should have been one. */
export const SESSION_GAPS = [
  "bypassing",
  "hooksDisabled",
  "settingsRejected",
  "withMods",
  "withoutHooks",
  "withoutTranscript",
  "withoutSnapshot",
] as const;
export type SessionGap = (typeof SESSION_GAPS)[number];

export const GAP_LABELS: Record<SessionGap, string> = {
  bypassing: "bypassed permissions",
  hooksDisabled: "had hooks switched off",
  settingsRejected: "had a settings file that Claude Code drops",
  withMods: "had a plugin's mod",
  withoutHooks: "without hook events",
  withoutTranscript: "without a transcript",
  withoutSnapshot: "with blocks but no settings",
};
