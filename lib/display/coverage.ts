import type { Item, ItemQuery, SettingsChange } from "@/lib/model/api/coverage";
import { withParams } from "@/lib/model/api/url";
import { type CoverageReason, ITEM_NOUNS, type ItemKind } from "@/lib/model/coverage";
import { sentenceCase } from "./format";

export const COVERAGE_PATH = "/hooks/coverage";

/** The answer to "does everyone have this?". */
export const coverageHref = (item: Pick<ItemQuery, "kind" | "text" | "event" | "matcher">): string =>
  withParams(COVERAGE_PATH, item);

export const kindLabel = (kind: ItemKind): string => sentenceCase(ITEM_NOUNS[kind]);

/** When a hook runs, and what else sets it apart from another with its command. */
export const occasionOf = (item: Item): string =>
  [
    [item.event, item.matcher].filter(Boolean).join(" "),
    item.if && `if ${item.if}`,
    item.async && "async",
    item.plugin && `plugin ${item.plugin}`,
  ]
    .filter(Boolean)
    .join(" · ");

export const REASONS: Record<CoverageReason, string> = {
  absent: "It is in none of the settings.",
  other_matcher: "The same hook is there with a matcher that covers less, or something else.",
  not_loaded: "Claude Code did not register it. Hooks were switched off, or its settings file was left out.",
  hooks_disabled: "It is in the settings, but disableAllHooks is set.",
  managed_only: "It is in the settings, but managed settings allow only their own.",
  file_rejected: "Claude Code drops its settings file, which is unreadable or has a wrong value.",
  invalid: "It is in the settings, but has a wrong value, so Claude Code skips it.",
  script_missing: "It is in the settings, but its script is missing.",
  disabled: "It is configured, but turned off.",
  not_installed: "It is enabled, but not installed.",
  no_sessions: "No session was recorded in this period.",
  not_recorded: "No settings were recorded: the collector did not run, or sends only metadata.",
  expired: "The recorded settings have expired.",
  private: "You may not read their sessions.",
  old_collector: "This collector did not record plugins or MCP servers. Connect the machine again.",
  maybe_not_loaded:
    "It is in the settings, but Claude Code registered no hook of that layer, so it may have been left out.",
};

export const CHANGE_LABELS: Record<SettingsChange["type"], string> = {
  added: "Added",
  removed: "Removed",
  switched_on: "Switched on",
  switched_off: "Switched off",
};
