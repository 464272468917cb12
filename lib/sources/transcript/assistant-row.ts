import type { Statement, StatementOf } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { asSummary, closingQuestion } from "../excerpt";
import { contentText, countOf, flag, nameOf, objectOf, objectsOf } from "../fields";
import { splitWrite } from "../tokens";
import { describeCall } from "../tool-input";

type Priced = Pick<StatementOf<"response">, "tokens" | "split" | "webSearches" | "fast" | "geo">;

function usageOf(usage: JsonObject): Priced {
  const creation = objectOf(usage.cache_creation);
  const { split, ...write } = splitWrite(
    usage.cache_creation_input_tokens,
    creation.ephemeral_5m_input_tokens,
    creation.ephemeral_1h_input_tokens,
  );
  return {
    tokens: {
      input: countOf(usage.input_tokens) ?? 0,
      output: countOf(usage.output_tokens) ?? 0,
      cacheRead: countOf(usage.cache_read_input_tokens) ?? 0,
      ...write,
    },
    split,
    webSearches: countOf(objectOf(usage.server_tool_use).web_search_requests) || undefined,
    fast: flag(usage.speed === "fast"),
    geo: usage.inference_geo === "us" ? "us" : undefined,
  };
}

/** An advisor's tokens are spend on its own model. Other iterations repeat the top level. */
function advisorResponses(messageId: string, usage: JsonObject): Statement[] {
  return objectsOf(usage.iterations)
    .filter((iteration) => iteration.type === "advisor_message")
    .map((iteration, index) => ({
      kind: "response",
      messageId: `${messageId}:advisor:${index}`,
      model: nameOf(iteration.model) ?? "unknown",
      purpose: "side",
      ...usageOf(iteration),
    }));
}

function calls(messageId: string | undefined, content: unknown): Statement[] {
  return objectsOf(content).flatMap((block): Statement[] => {
    const toolUseId = block.type === "tool_use" && nameOf(block.id);
    if (!toolUseId) return [];
    const tool = nameOf(block.name) ?? "unknown";
    return [{ kind: "call", toolUseId, tool, messageId, ...describeCall(block.input) }];
  });
}

export function assistantRow(row: JsonObject): Statement[] {
  const message = objectOf(row.message);
  const text = asSummary(contentText(message.content));
  if (message.model === "<synthetic>") {
    return row.isApiErrorMessage || row.error ? [{ kind: "stop", error: nameOf(row.error) ?? "api_error", text }] : [];
  }
  const messageId = nameOf(message.id) ?? nameOf(row.requestId) ?? nameOf(row.uuid);
  if (!messageId || !message.usage) return calls(messageId, message.content);
  const usage = objectOf(message.usage);
  const madeIn = nameOf(row.requestSessionId);
  const response: Statement = {
    kind: "response",
    messageId,
    requestId: nameOf(row.requestId),
    model: nameOf(message.model) ?? "unknown",
    ...usageOf(usage),
    missCause: nameOf(objectOf(objectOf(message.diagnostics).cache_miss_reason).type),
    endsTurn: flag(message.stop_reason === "end_turn"),
    madeIn: madeIn === row.sessionId ? undefined : madeIn,
    asks: closingQuestion(contentText(message.content)),
    text,
  };
  return [response, ...advisorResponses(messageId, usage), ...calls(messageId, message.content)];
}
