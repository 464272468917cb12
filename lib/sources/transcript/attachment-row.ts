import type { Statement, StatementOf } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { taskEnds } from "../background";
import { asBody } from "../excerpt";
import { failedClosedRun } from "../failed-closed";
import { contentText, countOf, flag, nameOf, objectOf, textOf } from "../fields";
import { blockingOutcome, hookAnswer, toolInHookName } from "../hook-output";
import { userText } from "../prompt";
import { agentMessage, messageToSubagent, queuedMs } from "./user-row";

type Run = Partial<StatementOf<"hook-run">> & Pick<StatementOf<"hook-run">, "outcome"> & { reason?: string };

const BAD_ANSWER =
  /^(?:Hook output looks like a JSON|Hook JSON output validation|HTTP hook must return|Failed to run: Hook returned incorrect)/;

function crashOf(attachment: JsonObject): Run {
  const reason = textOf(attachment.stderr) ?? textOf(attachment.content);
  return {
    outcome: "crashed",
    reason,
    badAnswer: flag(BAD_ANSWER.test(reason ?? "")),
    remote: flag(attachment.type === "hook_non_blocking_error" && attachment.command === undefined),
    text: { hook: /^HTTP \d{3} from (\S+)$/.exec(reason ?? "")?.[1] },
  };
}

function objectionOf(attachment: JsonObject, event: string): Run {
  const reason = textOf(objectOf(attachment.blockingError).blockingError);
  const [failure] = failedClosedRun(reason ?? "", { event });
  return failure ? { ...failure, reason: failure.text?.body } : { outcome: blockingOutcome(event), reason };
}

function runOf(attachment: JsonObject, event: string): Run | undefined {
  switch (attachment.type) {
    case "hook_success":
      return hookAnswer(event, textOf(attachment.stdout) ?? textOf(attachment.content));
    case "hook_non_blocking_error":
    case "hook_error_during_execution":
      return crashOf(attachment);
    case "hook_cancelled":
      return { outcome: attachment.timedOut ? "timed_out" : "cancelled" };
    case "hook_blocking_error":
      return objectionOf(attachment, event);
    case "hook_additional_context":
      return { outcome: "ok", injected: true, reason: [attachment.content].flat().filter(textOf).join("\n") };
    case "hook_permission_decision":
      return { outcome: attachment.decision === "deny" ? "blocked" : "ok" };
    default:
      return undefined;
  }
}

/** What arrives while Claude works reaches the model as an attachment. */
function queuedCommand(row: JsonObject, attachment: JsonObject): Statement[] {
  const text = contentText(attachment.prompt);
  const message = agentMessage(attachment, text);
  if (message) return [row.isSidechain ? messageToSubagent(message) : { ...message, midTurn: true }];
  const ends = taskEnds(text, queuedMs(row, Date.parse(textOf(attachment.timestamp) ?? "")));
  const prompt = userText(text);
  if (row.isSidechain || prompt.kind !== "prompt") return ends;
  const typed = prompt.type === "prompt" && !attachment.isMeta && attachment.commandMode !== "task-notification";
  return typed || prompt.type === "notification" ? [{ ...prompt, midTurn: true }, ...ends] : [];
}

export function attachmentRow(row: JsonObject): Statement[] {
  const attachment = objectOf(row.attachment);
  if (attachment.type === "queued_command") return queuedCommand(row, attachment);
  // The client exits after a deferral, so the turn ends here.
  const deferredId = attachment.type === "hook_deferred_tool" && nameOf(attachment.toolUseID);
  if (deferredId) return [{ kind: "deferral", toolUseId: deferredId }, { kind: "stop" }];
  const event = nameOf(attachment.hookEvent) ?? "unknown";
  if (attachment.type === "hook_stopped_continuation") {
    const text = asBody(textOf(attachment.message));
    return [{ kind: "refusal", blocked: "turn", by: "hook", event, marker: "hook_stopped_continuation", text }];
  }
  const run = runOf(attachment, event);
  if (!run) return [];
  const { reason, ...answer } = run;
  const tool = toolInHookName(attachment.hookName);
  const hook = textOf(attachment.command ?? objectOf(attachment.blockingError).command) ?? run.text?.hook;
  return [
    {
      kind: "hook-run",
      event,
      tool,
      toolUseId: tool || event === "PermissionRequest" ? nameOf(attachment.toolUseID) : undefined,
      durationMs: countOf(attachment.durationMs),
      exitCode: countOf(attachment.exitCode),
      ...answer,
      text: { ...asBody(reason), hook },
    },
  ];
}
