export const CACHE_CAUSES = [
  "first_request",
  "growth",
  "model_switch",
  "resume",
  "idle_expiry",
  "compaction",
  "subagent_start",
  "side_request",
  /** The client named a change of effort, tools, system prompt or the like. */
  "prompt_changed",
  /** In Claude Code's own totals, but in no request that Hookscope saw. */
  "unitemised",
  "unexplained",
] as const;
export type CacheCause = (typeof CACHE_CAUSES)[number];

export const THREADS = ["main", "subagent", "side", "unitemised"] as const;
export type Thread = (typeof THREADS)[number];
export type SwitchOutcome = "applied" | "blocked" | "pending";
