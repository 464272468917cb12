import { wordList } from "@/lib/common/lists";
import type { JsonObject } from "@/lib/model/record";
import { nameOf, objectOf } from "../fields";

/** What becomes of a kind of transcript row. */
export type Treatment =
  /** An adapter reads it. */
  | "read"
  /** What the client put into the model's context. Only its names and sizes are kept. */
  | "context"
  /** Kept, and not shown. */
  | "bookkeeping"
  /** Kept, and shown as a plain row. */
  | "notice"
  /** Says nothing that other rows do not, so it is left out. */
  | "repeat"
  /** Like a notice, and `doctor` names it. */
  | "unknown";

function treatments(kinds: Partial<Record<Treatment, string>>): Map<string, Treatment> {
  return new Map(
    Object.entries(kinds).flatMap(([treatment, names]) =>
      wordList(names).map((name) => [name, treatment as Treatment] as const),
    ),
  );
}

const ROWS = treatments({
  read: "user assistant system cost-state ai-title custom-title queue-operation",
  context: "api-request-shape call-started content-replacement",
  bookkeeping: `agent-color agent-name agent-setting api-request-route artifact-autoreact-ledger
    artifact-comment-monitor bridge-session declined-call ended-by-model file-history-delta fork-context-ref frame-link
    history-suppression isolation-latch marble-origami-commit marble-origami-reset marble-origami-snapshot mode
    observer-ref permission-mode pr-link relocated summary tag worktree-state`,
  repeat: `api-request api-request-blob atis-latch attribution-snapshot file-history-snapshot last-prompt progress
    tools-used`,
});

const SYSTEM_ROWS = treatments({
  read: `api_error compact_boundary informational local_command model_fallback model_refusal_fallback
    model_refusal_no_fallback stop_hook_summary turn_duration`,
  context: "file_snapshot memory_recall",
  bookkeeping: "bridge_status cloud_session_status microcompact_boundary",
  notice: `agents_killed away_summary memory_saved model_consent_fallback permission_retry scheduled_task_fire`,
});

const ATTACHMENTS = treatments({
  read: `hook_additional_context hook_blocking_error hook_cancelled hook_deferred_tool hook_error_during_execution
    hook_non_blocking_error hook_permission_decision hook_stopped_continuation hook_success hook_system_message
    queued_command`,
  context: `agent_listing_delta agent_mention already_read_file attention_budget audio_transcript auto_mode
    auto_mode_exit auto_mode_rules bash_output_audience_note batching_reminder batching_reminder_sent budget_usd
    compact_file_reference context_efficiency critical_system_reminder date date_change deferred_tools_delta diagnostics
    dir_sync_notice directory dynamic_skill edited_image_file edited_text_file environment file inlined_image_paths
    instructions invoked_skills language mcp_dropped_tools_delta mcp_instructions_delta mcp_resource memory_update model
    nested_memory opened_file_in_ide output_style output_style_instructions output_token_usage pdf_reference
    peer_mention plan_file_reference plan_mode plan_mode_exit plan_mode_reentry prompt_snapshot read_truncation_notice
    relevant_memories remote_session_change sandbox_instructions secondary_reminder secondary_reminder_sent
    selected_lines_in_diff selected_lines_in_ide session_context silent_turn_reminder skill_listing task_reminder
    todo_reminder token_usage tool_hosts_notice tool_search_usage_reminder total_tokens_reminder ultra_effort_exit
    ultrathink_effort workflow_keyword_request`,
  bookkeeping: `async_hook_response command_permissions companion_intro structured_output task_status
    teammate_shutdown_batch`,
  notice: "goal_status max_turns_reached",
});

export interface RowKind {
  /** The row's type, a system row's subtype or an attachment's type. */
  name: string;
  treatment: Treatment;
}

export function kindOf(row: JsonObject): RowKind {
  const kind = (name: string, known: Map<string, Treatment>) => ({ name, treatment: known.get(name) ?? "unknown" });
  const attached = row.type === "attachment" && nameOf(objectOf(row.attachment).type);
  if (attached) return kind(attached, ATTACHMENTS);
  const subtype = row.type === "system" && nameOf(row.subtype);
  return subtype ? kind(subtype, SYSTEM_ROWS) : kind(nameOf(row.type) ?? "Unnamed row", ROWS);
}

export const isKnownKind = (name: string): boolean => [ROWS, SYSTEM_ROWS, ATTACHMENTS].some((known) => known.has(name));
