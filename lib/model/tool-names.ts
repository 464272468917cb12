/** The tool that starts a subagent. Older clients call it `Task`. */
export const AGENT_TOOLS = ["Agent", "Task"];

/** These tools do nothing but wait for the person's answer. */
export const ASKING_TOOLS = ["AskUserQuestion", "ExitPlanMode"];

/** A tool's command, path or address. Claude Code ignores a `Tool(param:value)` rule on these. */
export const PRIMARY_FIELDS = ["command", "file_path", "notebook_path", "path", "url"];

/** An MCP tool is named mcp__SERVER__TOOL. */
export const mcpServerOf = (tool: string): string | undefined =>
  (tool.startsWith("mcp__") && tool.split("__")[1]) || undefined;
