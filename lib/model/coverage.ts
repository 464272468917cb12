/** What settings can hold, in the order in which it is listed. */
export const ITEM_KINDS = ["deny", "hook", "mod", "ask", "plugin", "mcp", "allow"] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

export const ITEM_NOUNS: Record<ItemKind, string> = {
  deny: "deny rule",
  hook: "hook",
  mod: "mod",
  ask: "ask rule",
  plugin: "plugin",
  mcp: "MCP server",
  allow: "allow rule",
};

/** Why something that the settings hold has no effect. */
export const OFF_REASONS = [
  "hooks_disabled",
  "managed_only",
  "file_rejected",
  "invalid",
  "script_missing",
  "disabled",
  "not_installed",
] as const;
export type OffReason = (typeof OFF_REASONS)[number];

export const WITHOUT_REASONS = ["absent", "other_matcher", "not_loaded", ...OFF_REASONS] as const;

export const UNKNOWN_REASONS = [
  "no_sessions",
  "not_recorded",
  "expired",
  "private",
  "old_collector",
  "maybe_not_loaded",
] as const;
export type UnknownReason = (typeof UNKNOWN_REASONS)[number];

export type CoverageReason = (typeof WITHOUT_REASONS)[number] | UnknownReason;

/** The worst first. */
export const COVERAGE_STATUSES = ["without", "unknown", "has"] as const;
export type CoverageStatus = (typeof COVERAGE_STATUSES)[number];

export const CHANGE_TYPES = ["added", "removed", "switched_on", "switched_off"] as const;
