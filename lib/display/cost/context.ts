import type { ContextItem } from "@/lib/model/api/context";
import type { ContextKind } from "@/lib/model/context";
import { formatExact, formatUsd, plural } from "../format";
import { toolTitle } from "../timeline/labels";

/** The query for the items that explain most of a session's cost. */
export const COSTLIEST_ITEMS = { thread: "all", scope: "ever", sort: "cost", limit: 8 } as const;

/** The kinds as a chart can tell them apart, from the bottom of its stack up. */
export const CONTEXT_LAYERS = {
  base: { label: "Base and tool listings", color: "var(--color-series-other)" },
  setup: { label: "Instructions, skills and hooks", color: "var(--color-series-4)" },
  prompts: { label: "Prompts and files", color: "var(--color-series-3)" },
  replies: { label: "Replies and thinking", color: "var(--color-series-1)" },
  results: { label: "Tool results", color: "var(--color-series-2)" },
  other: { label: "Summaries and the rest", color: "var(--color-series-5)" },
};

export const LAYER_OF: Record<ContextKind, keyof typeof CONTEXT_LAYERS> = {
  base: "base",
  tool_definitions: "base",
  listing: "base",
  instructions: "setup",
  skill: "setup",
  hook: "setup",
  prompt: "prompts",
  file: "prompts",
  reply: "replies",
  thinking: "replies",
  tool_result: "results",
  reread: "results",
  summary: "other",
  reminder: "other",
  unrecorded: "other",
};

export const contextColor = (kind: ContextKind): string => CONTEXT_LAYERS[LAYER_OF[kind]].color;

export function itemTitle({ kind, name }: ContextItem): string {
  if (kind === "reread") return "Read again, unchanged";
  if (kind === "skill") return `Skill ${name}`;
  return kind === "tool_result" ? toolTitle(name) : name;
}

/** For a list that mixes threads, in which each subagent has a system prompt and instruction files of its own. */
export const itemLabel = (item: ContextItem): string =>
  [item.thread !== "main" && "In a subagent:", itemTitle(item), item.summary].filter(Boolean).join(" ");

export const sizeLabel = ({ tokens, estimated }: ContextItem): string =>
  `${estimated ? "≈ " : ""}${plural(tokens, "token")}`;

/** "about 12,400 tokens and cost $0.41 over 38 requests" */
export function describeCarrying({ tokens, estimated, usd, requests }: ContextItem): string {
  const size = `${estimated ? "about " : ""}${formatExact(tokens)} ${tokens === 1 ? "token" : "tokens"}`;
  const sent = plural(requests, "request");
  return usd === null ? `${size}, sent in ${sent}` : `${size} and cost ${formatUsd(usd)} over ${sent}`;
}

/** How a sentence names an item. What nobody can make smaller has no such name. */
export function itemSubject(item: ContextItem): string | undefined {
  const subjects: Partial<Record<ContextKind, string>> = {
    tool_result: `One result of ${toolTitle(item.name)}`,
    reread: "One file that was read again unchanged",
    instructions: item.name,
    file: item.name,
    skill: `The skill ${item.name}`,
    hook: `The context added by ${item.name}`,
    prompt: "One prompt",
    tool_definitions: item.name.startsWith("Built-in") ? undefined : `The set of ${item.name.replace("T", "t")}`,
  };
  return subjects[item.kind];
}
