import type { SpanStatus, StoredSpan } from "./span";

/** Tool calls are added up by tool, MCP server, skill or subagent type. */
export const TOOL_GROUPS = ["tool", "server", "skill", "agent"] as const;
export type ToolGroup = (typeof TOOL_GROUPS)[number];

export const CALL_OUTCOMES = ["failed", "blocked"] as const;

export const CALL_SORTS = ["recent", "duration"] as const;

/** Stands for the tool where a skill was typed as a slash command. That is a use of the skill, and no tool call. */
export const TYPED_SKILL = "/";

/** The tool under which a span is added up, if any. */
export function countedAs({ kind, name, detail }: StoredSpan): string | undefined {
  if (kind === "prompt") return detail === undefined ? undefined : TYPED_SKILL;
  return kind === "tool" ? name : undefined;
}

/** An API error later in a typed skill's turn is no more the skill's failure than it is after a Skill call. */
export const countedOutcome = ({ kind, status }: StoredSpan): SpanStatus =>
  kind === "prompt" && status === "failed" ? "ok" : status;
