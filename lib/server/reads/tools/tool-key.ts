import { NO_VALUE } from "@/lib/model/facet";
import { type ToolGroup, TYPED_SKILL } from "@/lib/model/tool-group";
import { AGENT_TOOLS } from "@/lib/model/tool-names";
import { type Sql, sql } from "@/lib/server/db";

interface KeyRule {
  /** From `tool_buckets t`. */
  ofBucket: Sql;
  ofCall(tool: string, detail: string | undefined): string | undefined;
}

const byDetail = (tools: string[]): KeyRule => ({
  ofBucket: sql`CASE WHEN t.tool = ANY (${tools}::text[]) THEN coalesce(t.detail, ${NO_VALUE}) END`,
  ofCall: (tool, detail) => (tools.includes(tool) ? (detail ?? NO_VALUE) : undefined),
});

/** The row that a call is counted in, if any. The figures come from buckets and the calls from spans. */
export const TOOL_KEYS: Record<ToolGroup, KeyRule> = {
  tool: { ofBucket: sql`nullif(t.tool, ${TYPED_SKILL})`, ofCall: (tool) => (tool === TYPED_SKILL ? undefined : tool) },
  // An MCP tool is named mcp__SERVER__TOOL.
  server: {
    ofBucket: sql`CASE WHEN starts_with(t.tool, 'mcp__') THEN split_part(t.tool, '__', 2) END`,
    ofCall: (tool) => (tool.startsWith("mcp__") ? tool.split("__")[1] : undefined),
  },
  skill: byDetail(["Skill", TYPED_SKILL]),
  agent: byDetail(AGENT_TOOLS),
};
