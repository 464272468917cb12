import type { Decline, StatementOf } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { categoryOf } from "../declined";
import { countOf, flag, nameOf, objectOf, objectsOf } from "../fields";
import { readTokens } from "../tokens";

type Response = StatementOf<"response">;
type Priced = Pick<Response, "tokens" | "split" | "unreadable" | "webSearches" | "fast" | "geo">;

function pricedOf(usage: JsonObject): Priced {
  const creation = objectOf(usage.cache_creation);
  return Object.assign(
    readTokens({
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheRead: usage.cache_read_input_tokens,
      written: usage.cache_creation_input_tokens,
      written5m: creation.ephemeral_5m_input_tokens,
      written1h: creation.ephemeral_1h_input_tokens,
    }),
    {
      webSearches: countOf(objectOf(usage.server_tool_use).web_search_requests) || undefined,
      fast: flag(usage.speed === "fast"),
      geo: usage.inference_geo === "us" ? "us" : undefined,
    },
  );
}

/** A `fallback` block says why the model before it declined, if Claude Code has kept that. */
function declineOf(model: string, requestId: string | undefined, content: unknown): Decline {
  const block = objectsOf(content).find(({ type, from }) => type === "fallback" && objectOf(from).model === model);
  return { category: categoryOf(objectOf(block?.trigger).category), requestId, fellBack: true };
}

/**
 * A message's own usage, and that of the other models which ran for it. The top level adds up the iterations of the
 * model that answered. It leaves out an advisor's, and those of a model that declined before a fallback.
 */
export function usageOf(
  messageId: string,
  requestId: string | undefined,
  message: JsonObject,
): { own: Priced & Pick<Response, "model" | "iterations" | "fallbackFrom">; others: Response[] } {
  const usage = objectOf(message.usage);
  const iterations = objectsOf(usage.iterations);
  const named = nameOf(message.model) ?? "unknown";
  const modelOf = (iteration: JsonObject) => nameOf(iteration.model) ?? named;
  const attempts = iterations.filter(({ type }) => type === "message" || type === "fallback_message");
  const fallback = attempts.findLast(({ type }) => type === "fallback_message");
  const model = fallback ? modelOf(fallback) : named;
  const declined = fallback ? attempts.filter((attempt) => modelOf(attempt) !== model) : [];
  const answering = fallback ? attempts.filter((attempt) => modelOf(attempt) === model) : attempts;
  const own = pricedOf(usage);

  const other = (purpose: "advisor" | "declined", iteration: JsonObject, index: number): Response => ({
    kind: "response",
    messageId: `${messageId}:${purpose}:${index}`,
    model: nameOf(iteration.model) ?? (purpose === "declined" ? named : "unknown"),
    purpose,
    ...pricedOf({ inference_geo: usage.inference_geo, ...iteration }),
    declined: purpose === "declined" ? declineOf(modelOf(iteration), requestId, message.content) : undefined,
  });
  return {
    own: Object.assign(own, {
      model,
      iterations: answering.length > 1 ? answering.map((iteration) => pricedOf(iteration).tokens) : undefined,
      fallbackFrom: declined[0] && modelOf(declined[0]),
    }),
    others: [
      ...declined.map((attempt, index) => other("declined", attempt, index)),
      ...iterations
        .filter(({ type }) => type === "advisor_message")
        .map((iteration, index) => other("advisor", iteration, index)),
    ],
  };
}
