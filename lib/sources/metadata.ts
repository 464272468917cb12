import { wordList } from "@/lib/common/lists";
import { parsePullRequestUrl } from "@/lib/model/changes";
import {
  DENIALS,
  findMarker,
  NO_VERDICTS,
  NON_PROMPTS,
  REFUSALS,
  SAFEGUARDS_STOPPED,
  TOOL_ERROR_TAG,
  unwrapped,
} from "@/lib/model/markers";
import { isJsonObject, type JsonObject, type RecordLine, type Source } from "@/lib/model/record";
import { notificationHeaders } from "./background";
import { failurePhrase } from "./failed-closed";
import { booleanOf, contentText, countOf, nameOf, objectOf, objectsOf, textOf } from "./fields";
import { gitOperationOf } from "./git-operation";
import { typedSkill } from "./prompt";
import { rateLimitsOf } from "./rate-limits";
import { findSystemError } from "./system-errors";
import { blockChars, charsIn, isMedia, sizeOf } from "./transcript/sizes";
import { WARMUP_PROMPT } from "./transcript/user-row";

// The metadata level is an allowlist: a field leaves the machine only if it is named here.

type Keep = (value: unknown) => unknown;
type Shape = Record<string, Keep>;

const scalar: Keep = (value) => {
  if (typeof value === "string") return nameOf(value) ?? "";
  return typeof value === "object" && value !== null ? undefined : value;
};

/** For fields that hold one of Claude Code's codes on some events and free text on others. */
const oneOf =
  (...codes: string[]): Keep =>
  (value) =>
    codes.find((code) => code === value);

/** Replaces a message with the fixed phrase that it starts with, which is enough to tell what kind it is. */
const marker: Keep = (value) => {
  const text = contentText(value).trimStart();
  if (text === WARMUP_PROMPT) return text;
  const inner = unwrapped(text);
  const found = findMarker(DENIALS, inner) ?? findMarker(REFUSALS, inner) ?? findSystemError(inner);
  if (text.startsWith(TOOL_ERROR_TAG)) return TOOL_ERROR_TAG + (found?.sample ?? "");
  const phrases = [found?.sample, failurePhrase(text)].filter(Boolean).join(" ");
  if (phrases) return inner === text ? phrases : `<local-command-stdout>${phrases}`;
  const skill = typedSkill(text);
  if (skill) return `<command-message></command-message><command-name>/${skill}</command-name>`;
  return (
    notificationHeaders(text) ?? (findMarker(NON_PROMPTS, text) ?? findMarker([SAFEGUARDS_STOPPED], text))?.sample ?? ""
  );
};

function only(scalars: string, nested: Shape = {}): (value: unknown) => JsonObject | undefined {
  const shape = Object.entries({
    ...Object.fromEntries(scalars.split(/\s+/).map((name) => [name, scalar])),
    ...nested,
  });
  return (value) => {
    if (!isJsonObject(value)) return undefined;
    const kept = shape.flatMap(([name, keep]) => (value[name] === undefined ? [] : [[name, keep(value[name])]]));
    return Object.fromEntries(kept);
  };
}

const each =
  (keep: Keep): Keep =>
  (value) =>
    Array.isArray(value) ? value.map(keep) : undefined;

const sizes = (fields: string): Shape => Object.fromEntries(wordList(fields).map((field) => [field, sizeOf]));

/** Adds lengths that are taken before the text is. A record that has been here before keeps those that it has. */
function measured(keep: ReturnType<typeof only>, measures: Record<string, (value: JsonObject) => number>) {
  return (value: unknown) => {
    const kept = keep(value);
    if (!kept) return undefined;
    for (const [field, measure] of Object.entries(measures)) {
      const chars = countOf(objectOf(value)[field]) ?? measure(objectOf(value));
      if (chars > 0) kept[field] = chars;
    }
    return kept;
  };
}

const mediaChars = (block: JsonObject): number =>
  charsIn(
    [block, ...objectsOf(block.content)].filter(isMedia).map(({ source, data }) => objectOf(source).data ?? data),
  );

const reasonCode = oneOf("permission_denied", "clear", "resume", "logout", "prompt_input_exit", "other");
const toolInput = only("skill subagent_type dangerouslyDisableSandbox");
const taskStatus = oneOf("async_launched", "running", "completed", "failed", "killed");
const toolResponse = only(
  `agentId resumedAgentId backgroundTaskId taskId timeoutMs task_id task_type shell_id shellId retrieval_status durationMs
   totalDurationMs durationSeconds`,
  {
    status: taskStatus,
    task: only("task_id", { status: taskStatus }),
    type: oneOf("create", "update"),
    staged: booleanOf,
    gitOperation: gitOperationOf,
  },
);

const hookFields = only(
  `session_id cwd hook_event_name prompt_id permission_mode agent_id agent_type model source trigger tool_name
   tool_use_id duration_ms is_interrupt stop_hook_active notification_type seconds_since_last_response context_tokens
   prompt_cache_likely_expired estimated_cache_write_usd from_model to_model requested_model prompt_cache_warm
   cache_ttl pricing command_name expansion_type`,
  {
    reason: (value) => reasonCode(value) ?? findMarker(NO_VERDICTS, contentText(value))?.sample,
    prompt: marker,
    tool_input: toolInput,
    tool_response: toolResponse,
    error: marker,
    tool_calls: each(
      measured(only("tool_name tool_use_id", { tool_input: toolInput, tool_response: marker }), {
        chars: (call) => contentText(call.tool_response).length,
      }),
    ),
  },
);

const hook = measured(hookFields, { chars: ({ prompt }) => textOf(prompt)?.length ?? 0 });

const USAGE =
  "type model input_tokens output_tokens cache_read_input_tokens cache_creation_input_tokens speed inference_geo";
const usageParts = {
  cache_creation: only("ephemeral_5m_input_tokens ephemeral_1h_input_tokens"),
  server_tool_use: only("web_search_requests"),
  output_tokens_details: only("thinking_tokens"),
};
const category = only("category");
const blocks = each(
  measured(
    only("type id name tool_use_id is_error", { input: toolInput, text: marker, content: marker, trigger: category }),
    {
      chars: blockChars,
      mediaChars,
    },
  ),
);
const origin = only("kind");
const tools = each(only("name defer_loading", sizes("description schema input_schema")));
const modelTotal = only(
  `inputTokens outputTokens cacheReadInputTokens cacheCreationInputTokens cacheCreationEphemeral5mInputTokens
   cacheCreationEphemeral1hInputTokens webSearchRequests`,
);

const transcript = only(
  `type subtype sessionId uuid parentUuid timestamp cwd gitBranch version promptId permissionMode isSidechain agentId
   isMeta isCompactSummary isApiErrorMessage requestId requestSessionId toolDenialKind toolDenialByPerson originalModel
   fallbackModel apiRefusalCategory preventedContinuation toolCallEnded sandboxed sentAtMs queueTranscriptOnly noCommandRan
   promptSource sourceToolUseID`,
  {
    content: marker,
    origin,
    rendered: sizeOf,
    apiError: oneOf("usage_limit_reached"),
    quotaLimits: only("rateLimitType resetsAt"),
    credential: oneOf("login", "key"),
    shape: only("", { system: sizeOf, tools }),
    message: measured(
      only("id role model stop_reason", {
        content: (content) => blocks(content) ?? marker(content),
        usage: only(USAGE, { ...usageParts, iterations: each(only(USAGE, usageParts)) }),
        stop_details: category,
        diagnostics: only("", { cache_miss_reason: only("type") }),
      }),
      { chars: ({ content }) => textOf(content)?.length ?? 0 },
    ),
    toolUseResult: toolResponse,
    prNumber: countOf,
    prUrl: (url) => parsePullRequestUrl(url)?.url,
    permissionDecision: only("decision source reasonType reasonCode ruleSource"),
    sandboxViolations: each(() => ""),
    executedInput: only(""),
    compactMetadata: only("trigger", { preservedMessages: only("", { uuids: each(scalar) }) }),
    hookInfos: each(only("durationMs")),
    attachment: measured(
      only("type hookName hookEvent toolUseID exitCode durationMs timedOut decision commandMode isMeta timestamp", {
        prompt: marker,
        origin,
        tools,
        files: each(only("type", sizes("content"))),
        skills: each(only("name", sizes("content"))),
        memories: each(only("", sizes("content"))),
        addedNames: each(scalar),
        addedBlocks: (value) => each(sizeOf)(value) ?? sizeOf(value),
        ...sizes("systemPrompt cliPrefix content text stdout snippet addedLines"),
      }),
      { chars: ({ prompt }) => contentText(prompt).length },
    ),
    modelUsage: (models) =>
      isJsonObject(models)
        ? Object.fromEntries(Object.entries(models).map(([model, usage]) => [model, modelTotal(usage)]))
        : undefined,
  },
);

const otlp = only(
  `team session.id prompt.id event.name event.timestamp event.sequence service.version agent_id agent.name agent_type model
   request_id query_source speed duration_ms input_tokens output_tokens cache_read_tokens cache_creation_tokens
   cache_creation_5m_tokens cache_creation_1h_tokens cache_miss_cause command_name permission_mode tool_name tool_use_id
   decision source classifier_verdict success error_type trigger hook_event hook_name num_hooks num_blocking
   num_non_blocking_error num_cancelled skill.name invocation_trigger total_duration_ms cost_usd category has_category server_fallback_hop
   managed_settings.trigger hook_source safe_mode status server_scope is_plugin
   prompt_length tool_result_size_bytes`,
  { error: marker },
);

const collector = only(
  "type session_id prompt_id agent_id agent_type tool_use_id tool_name hook_event_name exit_code signal duration_ms",
  { rate_limits: rateLimitsOf },
);

const ALLOWLISTS: Record<Source, ReturnType<typeof only>> = { hook, transcript, otlp, collector };

/** The record with no prompt, command or output in it. Counts, costs and the kinds of blocks stay the same. */
export function toMetadata(line: RecordLine): RecordLine {
  return { ...line, payload: ALLOWLISTS[line.source ?? "hook"](line.payload) ?? {} };
}
