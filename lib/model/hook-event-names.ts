import { wordList } from "@/lib/common/lists";

/** The collector records these on every client that it supports. */
export const COMMON_EVENTS = wordList(`
  SessionStart SessionEnd Setup InstructionsLoaded UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse
  PostToolUseFailure PostToolBatch PermissionRequest PermissionDenied Notification Stop StopFailure SubagentStart
  SubagentStop PreCompact PostCompact PreModelSwitch PostModelSwitch TeammateIdle TaskCreated TaskCompleted
  Elicitation ElicitationResult ConfigChange CwdChanged FileChanged DirectoryAdded`);

/** Claude Code 2.1.251 knows neither. In settings it asks about them at each start, and a plugin it disables. */
export const NEWER_EVENTS = ["Interrupt", "PreSkillShellCommand"];

/** Events on which exit code 2 stops the action. */
export const GUARD_EVENTS = wordList(`
  PreToolUse UserPromptSubmit UserPromptExpansion PostToolBatch Stop SubagentStop PreCompact PreModelSwitch
  ConfigChange TaskCreated TaskCompleted TeammateIdle Elicitation ElicitationResult PreSkillShellCommand`);

/** A hook on a worktree event replaces the built-in behaviour, and MessageDisplay fires for every piece of text. */
const UNRECORDED_EVENTS = ["WorktreeCreate", "WorktreeRemove", "MessageDisplay"];

/** The events of a mod on which it can refuse something. No hook in a settings file runs on them. */
export const MOD_EVENTS = ["tool.call", "tool.check", "classic.PreToolUse", "prompt.submit"];

export const KNOWN_EVENTS = new Set([...COMMON_EVENTS, ...NEWER_EVENTS, ...UNRECORDED_EVENTS]);

/** On these, Claude Code ignores `"onFailure": "block"`. */
export const ALWAYS_FAIL_OPEN = ["Stop", "SubagentStop", "TaskCompleted", "TeammateIdle"];
