import { CAUSE_LABELS, type CauseKey, type SpendKind } from "@/lib/model/cost";

export const causeLabel = (cause: string): string => CAUSE_LABELS[cause as CauseKey] ?? cause;

export const CAUSE_MEANINGS: Record<CauseKey, string> = {
  first_request: "A session's first request has nothing to read.",
  growth: "What the conversation added since the request before. The Context tab splits it up.",
  model_switch: "Each model has its own cache, so the context was written on the new one.",
  resume: "The first request after the session was resumed or forked.",
  idle_expiry: "The pause before it was longer than the cache lives.",
  compaction: "A compaction's own request, or the first with the shorter context.",
  subagent_start: "A subagent starts with a cache of its own.",
  side_request: "A request beside the conversation, such as for a title or an advisor, or one that was declined.",
  prompt_changed: "Claude Code reported a change of effort, tools, system prompt or earlier messages.",
  unitemised: "In Claude Code's own totals, but in no request on record.",
  unexplained: "Cached tokens were written again, and no source says why.",
  no_write: "It wrote nothing to the cache.",
};

export const KIND_LABELS: Record<SpendKind, string> = {
  cacheWrite: "Cache writes",
  cacheRead: "Cache reads",
  input: "Input",
  output: "Output",
  webSearch: "Web search",
};

const SOURCES = new Map([
  ["command", "The /model command"],
  ["picker", "The model picker"],
  ["sdk", "The SDK's host"],
  ["auto", "Claude Code itself, as for opusplan"],
  ["resume", "A resume"],
  ["fork", "A fork"],
  ["fallback", "A fallback after an overload or a refusal"],
  ["flag", "A resume with another --model"],
  ["unannounced", "Unannounced, seen in the next response"],
]);

/** What made a switch or resume. */
export const sourceLabel = (source: string): string => SOURCES.get(source) ?? source;

export const SUBSET_LABELS: Record<string, string> = {
  applied: "Applied",
  blocked: "Blocked or cancelled",
  compared: "Comparable",
  unsettled: "Unsettled",
  "round-trips": "Round trips",
  cold: "Large and cold",
  avoidable: "Avoidable",
  unpriced: "Unpriced",
  inexact: "Cost not exact",
  "ttl-1h": "A 1-hour cache would have held",
  "ttl-5m": "A 5-minute cache would have expired",
};

export const DEFINITIONS = {
  avoidable: "Tokens that were cached before and written again, at the write price less the read price.",
  estimate:
    "Claude Code's forecast: the whole context at the cache-write price, converted to your rates if you have any.",
  actual: "What the next main-thread request really wrote to the cache.",
  extra:
    "That write, less what the same tokens would have cost on the old model: a read if its cache was still warm by then, a write if not. For a resume, the avoidable part.",
  unsettled: "Estimates with no measured write yet, as when only hooks are recorded.",
};
