import type { LimitHit, Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { categoryOf } from "../declined";
import { asSummary, closingQuestion } from "../excerpt";
import { contentText, flag, nameOf, objectOf, objectsOf } from "../fields";
import { epochMsOf } from "../rate-limits";
import { describeCall } from "../tool-input";
import { usageOf } from "./usage";

function calls(messageId: string | undefined, content: unknown): Statement[] {
  return objectsOf(content).flatMap((block): Statement[] => {
    const toolUseId = block.type === "tool_use" && nameOf(block.id);
    if (!toolUseId) return [];
    const tool = nameOf(block.name) ?? "unknown";
    return [{ kind: "call", toolUseId, tool, messageId, ...describeCall(block.input) }];
  });
}

function limitHitOf(row: JsonObject): LimitHit | undefined {
  if (row.apiError !== "usage_limit_reached") return undefined;
  const { rateLimitType, resetsAt } = objectOf(row.quotaLimits);
  return { windowName: nameOf(rateLimitType), resetsAt: epochMsOf(resetsAt) };
}

export function assistantRow(row: JsonObject): Statement[] {
  const message = objectOf(row.message);
  const text = asSummary(contentText(message.content));
  if (message.model === "<synthetic>") {
    if (!row.isApiErrorMessage && !row.error) return [];
    return [{ kind: "stop", error: nameOf(row.error) ?? "api_error", limit: limitHitOf(row), text }];
  }
  const messageId = nameOf(message.id) ?? nameOf(row.requestId) ?? nameOf(row.uuid);
  if (!messageId || !message.usage) return calls(messageId, message.content);
  const requestId = nameOf(row.requestId);
  const { own, others } = usageOf(messageId, requestId, message);
  const madeIn = nameOf(row.requestSessionId);
  const response: Statement = {
    kind: "response",
    messageId,
    requestId,
    ...own,
    partial: flag(message.stop_reason === null),
    declined:
      message.stop_reason === "refusal" ? { category: categoryOf(objectOf(message.stop_details).category) } : undefined,
    missCause: nameOf(objectOf(objectOf(message.diagnostics).cache_miss_reason).type),
    endsTurn: flag(message.stop_reason === "end_turn"),
    madeIn: madeIn === row.sessionId ? undefined : madeIn,
    asks: closingQuestion(contentText(message.content)),
    text,
  };
  return [response, ...others, ...calls(messageId, message.content)];
}
