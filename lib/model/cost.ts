import type { CacheCause } from "./cache";

export const COST_GROUPS = [
  "day",
  "model",
  "project",
  "branch",
  "team",
  "user",
  "billing",
  "cause",
  "subagent",
  "session",
  "skill",
  "mcpServer",
  "pullRequest",
] as const;
export type CostGroup = (typeof COST_GROUPS)[number];

/** The groupings that a review sets against the period before. */
export const SPLITS = ["team", "user", "project", "model"] as const;
export type Split = (typeof SPLITS)[number];

export const SWITCH_GROUPS = ["user", "team", "source"] as const;
export type SwitchGroup = (typeof SWITCH_GROUPS)[number];

/** `estimate` charts Claude Code's estimates for switches and resumes, which is all that hooks alone give. */
export const SPEND_STACKS = ["cause", "model", "kind", "estimate"] as const;
export type SpendStack = (typeof SPEND_STACKS)[number];

const SPEND_KINDS = ["cacheWrite", "cacheRead", "input", "output", "webSearch"] as const;
export type SpendKind = (typeof SPEND_KINDS)[number];

export const ROW_SORTS = ["time", "recent", "cost"] as const;
export const SWITCH_SUBSETS = ["applied", "blocked", "compared", "unsettled", "round-trips", "cold"] as const;
export const REQUEST_SUBSETS = ["avoidable", "unpriced", "inexact", "ttl-1h", "ttl-5m"] as const;

/** In place of a cause, for the requests that wrote nothing to the cache. */
export const NO_WRITE = "no_write";
export type CauseKey = CacheCause | typeof NO_WRITE;

export const SUBSCRIPTION_NOTE = "A Claude subscription has a fixed fee instead, which is not in these figures.";

export const CAUSE_LABELS: Record<CauseKey, string> = {
  first_request: "First request",
  growth: "Growth",
  model_switch: "Model switch",
  resume: "Resume",
  idle_expiry: "Idle expiry",
  compaction: "Compaction",
  subagent_start: "Subagent start",
  side_request: "Side request",
  prompt_changed: "Prompt changed",
  unitemised: "Unitemised",
  unexplained: "Unexplained",
  no_write: "No write",
};

/** The share of a budget at which the first of its two alerts is raised. */
export const BUDGET_WARNING_SHARE = 0.8;
