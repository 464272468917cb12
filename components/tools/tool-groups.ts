import { NO_VALUE } from "@/lib/model/facet";
import type { ToolGroup } from "@/lib/model/tool-group";

export const GROUP_NAMES: Record<ToolGroup, { tab: string; header: string; things: string }> = {
  tool: { tab: "Tools", header: "Tool", things: "tool calls" },
  server: { tab: "MCP servers", header: "MCP server", things: "MCP calls" },
  skill: { tab: "Skills", header: "Skill", things: "skill uses" },
  agent: { tab: "Subagents", header: "Subagent type", things: "subagent calls" },
};

export const keyLabel = (key: string): string => (key === NO_VALUE ? "Not named" : key);
