import type { HookRegistration } from "@/lib/model/collector-event";
import type { Denial, PlannedCall } from "./call";

type RuleSource = "policySettings" | "userSettings" | "projectSettings";

const rejected = (source: string, reasonCode: string, toolDenialKind?: string) => ({
  toolDenialKind,
  permissionDecision: { decision: "reject", source, reasonCode },
});

const deny = (call: PlannedCall, denial: Denial, asks = false): PlannedCall => ({ ...call, denial, asks });

export const deniedByRule = (call: PlannedCall, source: RuleSource) =>
  deny(call, {
    by: "rule",
    text: `Permission to use Bash with command ${call.input.command} has been denied.`,
    row: rejected("config", `rule:${source}`, "permission-rule"),
    decision: { source: "config" },
  });

export const deniedByPathRule = (call: PlannedCall) =>
  deny(call, {
    by: "rule",
    text: "<tool_use_error>File is in a directory that is denied by your permission settings.</tool_use_error>",
    row: rejected("config", "rule:projectSettings"),
  });

/** Claude Code names a hook that exits with 2, but not one that answers in JSON. */
export function deniedByHook(call: PlannedCall, hook: HookRegistration, reason: string, how: "exit" | "json") {
  const onRequest = hook.event === "PermissionRequest";
  const message = how === "exit" ? `[${hook.command}]: ${reason}\n` : reason;
  const text = onRequest ? reason : `PreToolUse:${call.name} hook error: ${message}`;
  const row = rejected("hook", `hook:${hook.event}`, "permission-rule");
  return deny(call, { by: "hook", text, row, decision: { source: "hook" }, hook }, onRequest);
}

export const REJECTED_BY_USER =
  "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, " +
  "the new_string was NOT written to the file). STOP what you are doing and wait for the user to tell you how to proceed.";

export function rejectedInTerminal(call: PlannedCall) {
  const row = { toolUseResult: "User rejected tool use", toolDenialKind: "user-rejected", toolDenialByPerson: true };
  return deny(call, { by: "user", text: REJECTED_BY_USER, row, decision: { source: "user_reject" } }, true);
}

export const deniedByClassifier = (call: PlannedCall, reason: string) =>
  deny(call, {
    by: "classifier",
    text: `Permission for this action was denied by the Claude Code auto mode classifier. Reason: ${reason}. If you have other tasks that don't depend on this action, continue working on those.`,
    row: rejected("config", "classifier:auto-mode", "automode-blocked"),
    decision: { source: "config", classifier_verdict: "block" },
    announced: reason,
  });

export const classifierUnavailable = (call: PlannedCall) =>
  deny(call, {
    by: "classifier",
    text: `Auto mode is unavailable: its safety check does not run for this session, so ${call.name} was not run.`,
    row: rejected("config", "classifier:auto-mode:unavailable", "automode-unavailable"),
    decision: { source: "config", classifier_verdict: "unavailable" },
    announced: "Classifier unavailable",
  });

export function nobodyToAsk(call: PlannedCall) {
  const row = rejected("config", "bashMiss:no-rule-match", "user-rejected");
  return deny(call, { by: "mode", text: "This command requires approval", row, decision: { source: "config" } }, true);
}

export const deniedByDontAsk = (call: PlannedCall) =>
  deny(call, {
    by: "mode",
    text: `Permission to use ${call.name} has been denied because Claude Code is running in don't ask mode.`,
    row: rejected("config", "mode:dontAsk", "permission-rule"),
    decision: { source: "config" },
  });
