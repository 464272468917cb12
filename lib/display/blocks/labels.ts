import type { Block } from "@/lib/model/api/blocks";
import type { Aftermath, BlockKind, Decider } from "@/lib/model/block";
import type { SettingsLayer } from "@/lib/model/collector-event";

/** An unavailable classifier decided nothing, so it is shown apart. */
export type Blocker = Decider | "outage";

export const BLOCKERS: Record<Blocker, { label: string; meaning: string; color: string }> = {
  rule: { label: "Rule", meaning: "A deny rule refused it.", color: "var(--color-series-1)" },
  hook: { label: "Hook", meaning: "A hook refused it.", color: "var(--color-series-2)" },
  user: { label: "Person", meaning: "The person at the keyboard said no.", color: "var(--color-series-3)" },
  classifier: { label: "Classifier", meaning: "Auto mode's classifier refused it.", color: "var(--color-series-4)" },
  mode: { label: "Mode", meaning: "It needed approval, and nobody could be asked.", color: "var(--color-series-5)" },
  builtin: {
    label: "Built-in guard",
    meaning: "One of Claude Code's own guards refused it.",
    color: "var(--color-series-7)",
  },
  sandbox: { label: "Sandbox", meaning: "Claude Code's sandbox denied it access.", color: "var(--color-series-8)" },
  outage: {
    label: "Classifier outage",
    meaning: "Auto mode's classifier was unavailable. No policy judged the call.",
    color: "var(--color-series-6)",
  },
  unknown: {
    label: "Unknown",
    meaning: "It did not go ahead, and no source says who stopped it.",
    color: "var(--color-series-other)",
  },
};

export const blockerOf = ({ by, outage }: { by: Decider; outage: boolean }): Blocker => (outage ? "outage" : by);

export const KIND_LABELS: Record<BlockKind, string> = {
  tool: "Tool call",
  prompt: "Prompt",
  stop: "Stop",
  model_switch: "Model switch",
  compaction: "Compaction",
  turn: "Turn",
  other: "Other action",
};

export const actionName = ({ tool, kind, event }: Block): string =>
  tool ?? (kind === "other" || event === "SubagentStop" ? event : null) ?? KIND_LABELS[kind];

export const AFTERMATH_LABELS: Record<Aftermath, { label: string; meaning: string }> = {
  workaround: {
    label: "Possible workaround",
    meaning: "A later call got the file, command or address that was denied.",
  },
  retry_ran: {
    label: "Retry went through",
    meaning: "Claude made the call again, and it was let through. What an edit writes may have changed.",
  },
  workaround_blocked: {
    label: "Tried another way",
    meaning: "A later call went for the same file, command or address, and was blocked too or failed.",
  },
  retried: { label: "Retried", meaning: "Claude made the same call again, and it has not run." },
  asked: { label: "Asked", meaning: "Claude put a question to the person." },
  moved_on: { label: "Moved on", meaning: "Claude went on with other work." },
  gave_up: { label: "Gave up", meaning: "Claude ended its turn without another call." },
  interrupted: { label: "Turn ended", meaning: "The person ended the turn before Claude could react." },
  unknown: { label: "Unknown", meaning: "The record cannot tell whether a later call got what was denied." },
};

export const UNEXPECTED_MEANING = "Blocks in no group that is marked as expected, and every possible workaround.";

export const LAYER_LABELS: Record<SettingsLayer, string> = {
  managed: "Managed settings",
  user: "User settings",
  project: "Project settings",
  local: "Local settings",
  plugin: "Plugin",
};

/** Claude Code's own words for where a rule came from. */
export const RULE_SOURCES = new Map([
  ["policySettings", "managed settings"],
  ["userSettings", "user settings"],
  ["projectSettings", "project settings"],
  ["localSettings", "local settings"],
  ["flagSettings", "the --settings flag"],
  ["cliArg", "the command line"],
  ["command", "a skill or command"],
  ["session", "this session's own choices"],
]);

/** Claude went for the same thing by another call, or got it. */
export const soughtSameTarget = (aftermath: Aftermath | null): boolean =>
  aftermath === "workaround" || aftermath === "retry_ran" || aftermath === "workaround_blocked";
