import type { ContextKind, ContextPart } from "./context";
import { mcpServerOf } from "./tool-names";

export const CONTEXT_KIND_LABELS: Record<ContextKind, string> = {
  base: "Base",
  tool_definitions: "Tool definitions",
  listing: "Listings",
  instructions: "Instruction files",
  skill: "Skills",
  hook: "Hooks' added context",
  prompt: "Prompts",
  file: "Attached files",
  reply: "Replies",
  thinking: "Thinking",
  tool_result: "Tool results",
  reread: "Files read again unchanged",
  summary: "Compaction summaries",
  reminder: "Claude Code's notes",
  unrecorded: "Unrecorded growth",
};

const LISTINGS = new Map([
  ["skill_listing", "List of skills"],
  ["agent_listing_delta", "List of subagents"],
  ["deferred_tools_delta", "List of deferred tools"],
]);

const SCOPES = new Map([
  ["AutoMem", "Memory file"],
  ["Nested", "A subfolder's instructions"],
]);

/** What a thing in the context is called. Without its path or command, it goes by its scope or event. */
export function contextNameOf({ kind, name, label }: ContextPart): string {
  if (label) return label;
  const server = name && mcpServerOf(name);
  switch (kind) {
    case "base":
      return name ? "System prompt" : "Base that cannot be split";
    case "tool_definitions":
      return server ? `Tool definitions of ${server}` : "Built-in tool definitions";
    case "listing":
      return server ? `Instructions of ${server}` : (LISTINGS.get(name ?? "") ?? "MCP instructions");
    case "instructions":
      return name ? (SCOPES.get(name) ?? `${name} instructions`) : "Instruction file";
    case "hook":
      return name ? `${name} hook` : "Hook";
    case "prompt":
      return "Prompt";
    case "file":
      return "Attached file";
    case "reply":
      return "Reply";
    case "summary":
      return "Compaction summary";
    case "skill":
      return name ?? "Unnamed skill";
    default:
      return name ?? CONTEXT_KIND_LABELS[kind];
  }
}
