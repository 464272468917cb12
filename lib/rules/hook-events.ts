import { wordList } from "@/lib/common/lists";
import type { HookRegistration } from "@/lib/model/collector-event";
import { ALWAYS_FAIL_OPEN } from "@/lib/model/hook-event-names";

export const TOOL_EVENTS = ["PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "PermissionDenied"];

/** Events whose matcher tests one of a closed set of values. */
export const MATCHER_VALUES = new Map([
  ["SessionStart", ["startup", "resume", "clear", "compact", "fork"]],
  ["Setup", ["init", "maintenance"]],
  ["PreCompact", ["manual", "auto"]],
  ["PostCompact", ["manual", "auto"]],
  ["ConfigChange", ["user_settings", "project_settings", "local_settings", "policy_settings", "skills"]],
]);

/** These fire whatever their matcher says. */
export const EVENTS_WITHOUT_MATCHER = wordList(`
  UserPromptSubmit PostToolBatch Stop TeammateIdle TaskCreated TaskCompleted WorktreeCreate WorktreeRemove
  MessageDisplay CwdChanged`);

/** Whether `"onFailure": "block"` has an effect on this hook. */
export const honoursOnFailure = ({ event, type, async }: Pick<HookRegistration, "event" | "type" | "async">): boolean =>
  ["command", "http", "mcp_tool"].includes(type) && !async && !ALWAYS_FAIL_OPEN.includes(event);

/** Not every tool, only enough to catch a name in the wrong case. */
export const COMMON_TOOLS = wordList(`
  Agent AskUserQuestion Bash Edit ExitPlanMode Glob Grep NotebookEdit PowerShell Read Skill TodoWrite WebFetch
  WebSearch Write`);
