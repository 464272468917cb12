import type { ToolGroup } from "@/lib/model/tool-group";
import { type Sql, sql } from "@/lib/server/db";

/** The column of `tool_calls` that names a call's group. It is null for a call that is in none. */
export const GROUP_COLUMNS: Record<ToolGroup, Sql> = {
  tool: sql`tool`,
  server: sql`mcp_server`,
  skill: sql`skill`,
  agent: sql`agent_type`,
};
