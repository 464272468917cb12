/** Tool calls are added up by tool, MCP server, skill or subagent type. */
export const TOOL_GROUPS = ["tool", "server", "skill", "agent"] as const;
export type ToolGroup = (typeof TOOL_GROUPS)[number];

export const CALL_OUTCOMES = ["failed", "blocked"] as const;

export const CALL_SORTS = ["recent", "duration"] as const;
