import type { Decider } from "@/lib/model/block";
import type { Denial, Statement } from "@/lib/model/fact";
import { TOOL_ERROR_TAG } from "@/lib/model/markers";
import type { JsonObject } from "@/lib/model/record";
import { startedBy, taskInResult } from "../background";
import { denialInMessage, reasonText } from "../blocking";
import { approverOf, deciderOf } from "../decision-source";
import { editIn } from "../edit-result";
import { failedClosedRun } from "../failed-closed";
import { booleanOf, contentText, countOf, flag, listOf, nameOf, objectOf } from "../fields";
import { gitOperationOf } from "../git-operation";
import { findSystemError } from "../system-errors";
import { withOutput } from "../tool-output";
import { resultAddition } from "./additions";

const BY_REASON = new Map<unknown, Decider>([
  ["rule", "rule"],
  ["hook", "hook"],
  ["classifier", "classifier"],
  ["mode", "mode"],
]);

/** `toolDenialKind` says that a call was denied, but misleads about who did it. */
const HINTS = new Map<unknown, Pick<Denial, "by" | "outage">>([
  ["permission-rule", { by: "unknown" }],
  // A person's own rejection always carries its message, so this one was left with nobody to ask.
  ["user-rejected", { by: "mode" }],
  ["automode-blocked", { by: "classifier" }],
  ["automode-unavailable", { by: "classifier", outage: true }],
  ["automode-parsing-error", { by: "classifier", outage: true }],
]);

function recordedDenial(row: JsonObject, inMessage: Denial | undefined): Denial {
  const decision = objectOf(row.permissionDecision);
  const code = nameOf(decision.reasonCode);
  const [reason, detail] = code?.split(":") ?? [];
  const source = deciderOf(decision.source);
  // An `ask` rule or hook that nobody could answer is recorded with that rule or hook as its reason.
  const onlyAsked = inMessage ? inMessage.by === "mode" : HINTS.get(row.toolDenialKind)?.by === "mode";
  const unanswered = source === "unknown" && onlyAsked;
  const byReason = BY_REASON.get(reason) ?? inMessage?.by ?? BY_REASON.get(decision.reasonType) ?? "mode";
  const by = unanswered ? "mode" : source === "unknown" || inMessage?.by === "rule" ? byReason : source;
  return {
    by,
    basis: "field",
    marker: `permissionDecision: ${[nameOf(decision.source), code].filter(Boolean).join(", ")}`,
    outage: flag(by === "classifier" && code !== undefined && /unavailable|pars/.test(code)) ?? inMessage?.outage,
    layer: by === "rule" ? (nameOf(decision.ruleSource) ?? detail) : undefined,
    event: by === "hook" ? deniedOn(reason === "hook" ? detail : undefined, inMessage) : undefined,
  };
}

/** Claude Code puts its own words before the reason of a PreToolUse hook, and none before that of a mod. */
function deniedOn(recorded: string | undefined, inMessage: Denial | undefined): string | undefined {
  return recorded === "PreToolUse" && !inMessage ? "classic.PreToolUse" : (recorded ?? inMessage?.event);
}

function denialOf(row: JsonObject, message: string): Denial | undefined {
  const decision = objectOf(row.permissionDecision);
  const inMessage = denialInMessage(message);
  if (decision.decision === "accept") return inMessage?.late && inMessage;
  if (decision.decision === "reject") return recordedDenial(row, inMessage);
  if (row.toolDenialByPerson === true) return { by: "user", basis: "field", marker: "toolDenialByPerson" };
  if (row.toolDenialKind === "interrupted" || row.toolDenialKind === "cancelled") return undefined;
  const hint = HINTS.get(row.toolDenialKind);
  if (inMessage || !hint) return inMessage;
  const marker = `toolDenialKind: ${row.toolDenialKind}`;
  // Only a mod's denial comes as a tool error that has this kind and no permission decision.
  return hint.by === "unknown" && message.startsWith(TOOL_ERROR_TAG)
    ? { by: "hook", basis: "hint", marker: `${marker}, before any permission check`, event: "tool.call" }
    : { ...hint, basis: "hint", marker };
}

/** A few tools time themselves. */
function ownDurationMs({ durationMs, totalDurationMs, durationSeconds }: JsonObject): number | undefined {
  return countOf(typeof durationSeconds === "number" ? durationSeconds * 1000 : (durationMs ?? totalDurationMs));
}

export function toolResult(row: JsonObject, block: JsonObject): Statement[] {
  const toolUseId = nameOf(block.tool_use_id);
  if (!toolUseId) return [];
  const decision = objectOf(row.permissionDecision);
  const failed = block.is_error === true;
  const message = failed ? contentText(block.content) : "";
  const accepted = decision.decision === "accept";
  // The client words this as a rejection, although the call was allowed and had begun.
  const interrupted = failed && row.toolCallEnded === "stopped_during_run";
  const denial = failed && !interrupted ? denialOf(row, message) : undefined;
  return [
    {
      kind: "result",
      toolUseId,
      failed,
      permitted: flag(accepted || !failed || interrupted),
      interrupted: flag(interrupted),
      skipped: flag(failed && row.toolCallEnded === "stopped_before_run"),
      approvedBy: accepted ? approverOf(decision.source, decision.reasonType === "classifier") : undefined,
      askedByRule: flag(
        /^user_/.test(nameOf(decision.source) ?? "") && nameOf(decision.reasonCode)?.startsWith("rule:") === true,
      ),
      sandboxed: failed ? booleanOf(row.sandboxed) : undefined,
      systemError: failed && listOf(row.sandboxViolations).length > 0 ? "violation" : findSystemError(message)?.type,
      denial,
      rewritten: flag(row.executedInput !== undefined),
      edit: editIn(row.toolUseResult),
      git: gitOperationOf(objectOf(row.toolUseResult).gitOperation),
      ...startedBy(row.toolUseResult),
      durationMs: ownDurationMs(objectOf(row.toolUseResult)),
      adds: [resultAddition(block)],
      text: withOutput(reasonText(message), failed ? message : (row.toolUseResult ?? block.content)),
    },
    ...(denial?.by === "hook" ? failedClosedRun(message, { event: denial.event ?? "PreToolUse", toolUseId }) : []),
    ...taskInResult(row.toolUseResult),
  ];
}
