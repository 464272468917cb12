import type { BlockKind, Decider } from "./block";
import type { Denial, PromptType } from "./fact";

/** A phrase of Claude Code's own. `sample` matches `pattern` and holds no user text, so it can stand in for a match. */
export interface Marker {
  pattern: RegExp;
  sample: string;
}

/** Every marker starts a message; this much of it is enough to tell. */
const MARKER_CHARS = 4096;

export function findMarker<M extends Marker>(markers: readonly M[], text: string): M | undefined {
  const opening = text.slice(0, MARKER_CHARS);
  return markers.find((marker) => marker.pattern.test(opening));
}

function phrase(sample: string): Marker {
  return { pattern: new RegExp(`^${sample.replace(/[[\].]/g, "\\$&")}`), sample };
}

/** Claude Code's own guards. A tool applies them itself, so the call may have been recorded as permitted. */
const GUARDS: readonly Marker[] = [
  {
    pattern: /^This (?:session|agent) is isolated in the worktree /,
    sample: "This session is isolated in the worktree …",
  },
  phrase("The working-directory isolation context for this agent was lost"),
  phrase("This background session hasn't isolated its changes yet"),
  phrase("This subagent's parent bg session hasn't isolated yet"),
  { pattern: /^This (?:write|command) was blocked because /, sample: "This write was blocked because …" },
  { pattern: /^Refusing to (?:read|write) [^\n]{0,1000}?sym(?:bolic )?link/, sample: "Refusing to write … symlink" },
  { pattern: /^Blocked: (?:standalone |Start-)?sleep /i, sample: "Blocked: sleep …" },
  phrase("Subagents should return findings as text, not write report files"),
];

/** How the result of a denied call starts. The first match wins. */
export const DENIALS: readonly (Marker & Pick<Denial, "by" | "outage" | "late" | "event">)[] = [
  {
    pattern: /^Permission to use \S+ denied by plugins?\b/,
    sample: "Permission to use … denied by plugin",
    by: "hook",
    event: "tool.check",
  },
  { ...phrase("The user doesn't want to proceed with this tool use"), by: "user" },
  { ...phrase("The user doesn't want to take this action right now"), by: "user" },
  {
    pattern: /^Permission for this tool use was denied.*?(?:The|the) user said:/s,
    sample: "Permission for this tool use was denied. The user said:",
    by: "user",
  },
  { ...phrase("Permission for this tool use was denied"), by: "unknown" },
  {
    pattern: /^Permission to use \S+ has been (?:auto-)?denied (?:because .{0,40}don't ask|in dontAsk|\(prompts unav)/,
    sample: "Permission to use … has been denied because Claude Code is running in don't ask mode",
    by: "mode",
  },
  {
    pattern: /^Permission to use \S+ (?:with command |.{0,500}has been denied)/s,
    sample: "Permission to use … has been denied",
    by: "rule",
  },
  {
    pattern: /^Permission to (?:read|edit|write) .{1,1000} has been denied/,
    sample: "Permission to read … has been denied",
    by: "rule",
  },
  { ...phrase("File is in a directory that is denied by your permission settings"), by: "rule" },
  { ...phrase("File is covered by a Read deny rule"), by: "rule" },
  { ...phrase("WebFetch denied access to"), by: "rule" },
  { ...phrase("Skill execution blocked by permission rules"), by: "rule" },
  { pattern: /^[^\n]{1,1000} was blocked by a deny rule/, sample: "… was blocked by a deny rule", by: "rule" },
  {
    pattern: /^(?:Error: )?No such tool available: \S+ \S+ is disabled for this session/,
    sample: "No such tool available: … … is disabled for this session",
    by: "rule",
  },
  {
    pattern: /^Agent type .{1,200} has been denied by permission rule/,
    sample: "Agent type … has been denied by permission rule",
    by: "rule",
    late: true,
  },
  { ...phrase("Permission for this action was denied by the Claude Code auto mode classifier"), by: "classifier" },
  { ...phrase("Auto mode is unavailable"), by: "classifier", outage: true },
  { ...phrase("Auto mode could not evaluate this action"), by: "classifier", outage: true },
  {
    pattern: /^[^\n]{1,300} is temporarily unavailable[^\n]{0,100}, so auto mode cannot determine the safety of/,
    sample: "… is temporarily unavailable, so auto mode cannot determine the safety of",
    by: "classifier",
    outage: true,
  },
  { ...phrase("Claude requested permissions to"), by: "mode" },
  { ...phrase("This command requires approval"), by: "mode" },
  {
    pattern: /^Cannot write to [^\n]{1,1000} while in plan mode/,
    sample: "Cannot write to … while in plan mode",
    by: "mode",
  },
  { ...phrase("This Bash command contains multiple operations"), by: "mode" },
  {
    pattern: /^[^\n]{1,1000} was blocked\. For security, Claude Code may only/,
    sample: "… was blocked. For security, Claude Code may only",
    by: "mode",
  },
  ...GUARDS.map((marker) => ({ ...marker, by: "builtin", late: true }) as const),
  { pattern: /^PreToolUse:\S+ hook error:/, sample: "PreToolUse:… hook error:", by: "hook" },
  { pattern: /^Hook PreToolUse:\S+ denied this tool/, sample: "Hook PreToolUse:… denied this tool", by: "hook" },
];

/** The reasons of a PermissionDenied event that mean that the classifier gave no verdict. */
export const NO_VERDICTS = [phrase("Classifier unavailable"), ...DENIALS.filter(({ outage }) => outage)];

export const TOOL_ERROR_TAG = "<tool_use_error>";

/** The API declined a request, and Claude Code tries once more. */
export const SAFEGUARDS_STOPPED: Marker = {
  pattern: /^.{1,60}'s safeguards stopped the response/,
  sample: "The model's safeguards stopped the response",
};

/** What `/model` answers. It gives only a display name. */
export const MODEL_SET = phrase("<local-command-stdout>Set model to");

/** Text in the user's turn that is no prompt of a person. */
export const NON_PROMPTS: readonly (Marker & { type: Exclude<PromptType, "prompt"> | "output" | "interrupt" })[] = [
  { ...MODEL_SET, type: "output" },
  { ...phrase("<task-notification>"), type: "notification" },
  {
    pattern:
      /^(?:(?:(?:Another Claude|A peer) session sent a message|A message arrived from )[^\n]{0,200}:\s*)?<(?:(?:teammate|cross-session|agent)-message(?:[\s>]|$)|channel source=")/,
    sample: "<teammate-message",
    type: "message",
  },
  { pattern: /^<command-(?:name|message)>/, sample: "<command-name>", type: "command" },
  { ...phrase("<bash-input>"), type: "command" },
  // Claude Code takes the name of a folder that exists for the start of a prompt.
  {
    pattern: /^\/(?!(?:tmp|etc|var|usr|opt|mnt|srv|home|Users|Volumes)(?:\s|$))[\w:.-]+(?:\s|$)/,
    sample: "/command",
    type: "command",
  },
  { pattern: /^<(?:bash|local-command)-std(?:out|err)>/, sample: "<bash-stdout>", type: "output" },
  { ...phrase("[Request interrupted by user"), type: "interrupt" },
];

/** What the client writes when something other than a tool call is blocked. The reason follows the match. */
export const REFUSALS: readonly (Marker & { blocked: BlockKind; by: Decider; event: string })[] = [
  {
    ...phrase("UserPromptSubmit operation blocked by hook:"),
    blocked: "prompt",
    by: "hook",
    event: "UserPromptSubmit",
  },
  {
    ...phrase("UserPromptExpansion operation blocked by hook:"),
    blocked: "other",
    by: "hook",
    event: "UserPromptExpansion",
  },
  { ...phrase("Prompt dropped by a hook:"), blocked: "prompt", by: "hook", event: "prompt.submit" },
  { ...phrase("Stop hook feedback:"), blocked: "stop", by: "hook", event: "Stop" },
  { ...phrase("SubagentStop hook feedback:"), blocked: "stop", by: "hook", event: "SubagentStop" },
  { ...phrase("Operation stopped by hook"), blocked: "turn", by: "hook", event: "UserPromptSubmit" },
  {
    pattern: /^(?:\w+: ){0,2}Compaction blocked by PreCompact hook:?/,
    sample: "Compaction blocked by PreCompact hook:",
    blocked: "compaction",
    by: "hook",
    event: "PreCompact",
  },
  {
    pattern: /^Model switch to .{1,200}? was blocked by a PreModelSwitch hook:?/,
    sample: "Model switch to … was blocked by a PreModelSwitch hook:",
    blocked: "model_switch",
    by: "hook",
    event: "PreModelSwitch",
  },
  {
    pattern: /^(?=Kept model as)/,
    sample: "Kept model as",
    blocked: "model_switch",
    by: "user",
    event: "PreModelSwitch",
  },
];

/** Takes off the tag in which the client wraps an error or a command's output. */
export function unwrapped(text: string): string {
  if (!text.startsWith("<")) return text;
  const tag = /^<(tool_use_error|local-command-std(?:out|err))>/.exec(text);
  return tag ? text.slice(tag[0].length).replace(`</${tag[1]}>`, "") : text;
}
