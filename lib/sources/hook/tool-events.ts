import type { Statement, StatementOf } from "@/lib/model/fact";
import { findMarker, NO_VERDICTS, TOOL_ERROR_TAG } from "@/lib/model/markers";
import type { JsonObject } from "@/lib/model/record";
import { startedBy, taskInResult } from "../background";
import { denialInMessage, lateDenialIn, reasonText } from "../blocking";
import { editIn } from "../edit-result";
import { asBody } from "../excerpt";
import { failedClosedRun } from "../failed-closed";
import { contentText, countOf, flag, nameOf, objectOf, objectsOf, textOf } from "../fields";
import { gitOperationOf } from "../git-operation";
import { findSystemError } from "../system-errors";
import { describeCall, describeInput } from "../tool-input";
import { withOutput } from "../tool-output";

/** A longer result with no marker is output, not the message of whoever refused the call. */
const REFUSAL_CHARS = 300;

type Result = Omit<StatementOf<"result">, "kind" | "toolUseId">;

function call(payload: JsonObject): Statement[] {
  const toolUseId = nameOf(payload.tool_use_id);
  if (!toolUseId) return [];
  const tool = nameOf(payload.tool_name) ?? "unknown";
  return [{ kind: "call", toolUseId, tool, ...describeCall(payload.tool_input) }];
}

/** A result repeats the input, as some calls have no earlier event and a hook may have changed it. */
function result(payload: JsonObject, fields: Result): Statement[] {
  const toolUseId = nameOf(payload.tool_use_id);
  if (!toolUseId) return [];
  const input = describeInput(payload.tool_input);
  const text = fields.text ? { ...input, ...fields.text } : input;
  return [{ kind: "result", toolUseId, tool: nameOf(payload.tool_name), ...fields, text }];
}

function batchResult(entry: JsonObject): Statement[] {
  const message = contentText(entry.tool_response);
  const denial = denialInMessage(message);
  const failed = flag(message.startsWith(TOOL_ERROR_TAG));
  const mayExplain = denial || failed || message.length <= REFUSAL_CHARS;
  const occasion = { event: "PreToolUse", tool: nameOf(entry.tool_name), toolUseId: nameOf(entry.tool_use_id) };
  return [
    ...result(entry, {
      denial,
      failed,
      chars: countOf(entry.chars) ?? message.length,
      text: mayExplain ? reasonText(message) : undefined,
    }),
    ...(denial?.by === "hook" ? failedClosedRun(message, occasion) : []),
  ];
}

export const toolEvents: Record<string, (payload: JsonObject) => Statement[]> = {
  PreToolUse: call,
  PostToolUse: (payload) => [
    ...result(payload, {
      failed: false,
      permitted: true,
      durationMs: countOf(payload.duration_ms),
      edit: editIn(payload.tool_response),
      git: gitOperationOf(objectOf(payload.tool_response).gitOperation),
      ...startedBy(payload.tool_response),
      text: withOutput(undefined, payload.tool_response),
    }),
    ...taskInResult(payload.tool_response),
  ],
  PostToolUseFailure: (payload) =>
    result(payload, {
      failed: true,
      interrupted: flag(payload.is_interrupt),
      permitted: true,
      denial: lateDenialIn(textOf(payload.error) ?? ""),
      durationMs: countOf(payload.duration_ms),
      systemError: findSystemError(contentText(payload.error))?.type,
      text: withOutput(asBody(textOf(payload.error)), payload.error),
    }),
  PostToolBatch: (payload) => objectsOf(payload.tool_calls).flatMap(batchResult),
  PermissionRequest: (payload) => [
    { kind: "permission", tool: nameOf(payload.tool_name) ?? "unknown", text: describeInput(payload.tool_input) },
  ],
  PermissionDenied: (payload) =>
    result(payload, {
      denial: {
        by: "classifier",
        basis: "field",
        marker: "PermissionDenied",
        outage: flag(findMarker(NO_VERDICTS, textOf(payload.reason) ?? "") !== undefined),
      },
      text: asBody(textOf(payload.reason)),
    }),
};
