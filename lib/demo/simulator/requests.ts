import { sumOf } from "@/lib/common/lists";
import type { JsonObject } from "@/lib/model/record";
import { addTokens, noTokens, promptTokens, TOKEN_KINDS, type Tokens, toUsd, writtenTokens } from "@/lib/model/usage";
import { createPriceBook, priceNanos } from "@/lib/pricing";
import type { Session } from "./session";
import type { Thread } from "./thread";

const PRICES = createPriceBook();
const MS_PER_OUTPUT_TOKEN = 3;
/** A month of a real developer has several times as many requests. These think longer instead, which takes no records. */
const MEAN_THINKING_TOKENS = 3400;

export const tokensOf = (value: unknown) => Math.ceil(JSON.stringify(value).length / 3.5);

function costNanos(model: string, tokens: Tokens, atMs: number): number {
  const rates = PRICES.ratesFor({ model, atMs, promptTokens: promptTokens(tokens) });
  if (!rates) throw new Error(`The demo uses ${model}, which has no list price.`);
  return sumOf(TOKEN_KINDS, (kind) => priceNanos(tokens[kind], rates[kind]));
}

/** Claude Code's forecast: the whole context at the cache-write price, to four decimals. */
export function estimateUsd({ main, nowMs }: Session, model: string): number {
  const tokens = { ...noTokens(), [`cacheWrite${main.ttl}`]: main.answeredTokens };
  return Number(toUsd(costNanos(model, tokens, nowMs)).toFixed(4));
}

/** Lets a request take its time, and charges it. Only OTLP lists the requests that are no part of a thread. */
export function charge(session: Session, model: string, tokens: Tokens, attributes: JsonObject): string {
  const requestId = session.random.apiId("req");
  const durationMs = session.wait(1200 + tokens.output * MS_PER_OUTPUT_TOKEN);
  const nanos = costNanos(model, tokens, session.nowMs);
  const spent = session.spend.get(model) ?? { tokens: noTokens(), nanos: 0 };
  session.spend.set(model, { tokens: addTokens(spent.tokens, tokens), nanos: spent.nanos + nanos });
  session.truth.tokens = addTokens(session.truth.tokens, tokens);
  session.truth.costNanos += nanos;
  session.log("api_request", {
    model,
    input_tokens: tokens.input,
    output_tokens: tokens.output,
    cache_read_tokens: tokens.cacheRead,
    cache_creation_tokens: writtenTokens(tokens),
    cache_creation_5m_tokens: tokens.cacheWrite5m,
    cache_creation_1h_tokens: tokens.cacheWrite1h,
    cost_usd: toUsd(nanos),
    duration_ms: durationMs,
    request_id: requestId,
    speed: "normal",
    ...attributes,
  });
  return requestId;
}

function originOf({ person }: Session, { agent, ttl }: Thread): JsonObject {
  if (agent) return { query_source: `agent:builtin:${agent.type}`, "agent.name": agent.type, agent_id: agent.id };
  return { query_source: person.headless ? "sdk" : "repl_main_thread", cache_ttl: ttl };
}

/** One model response. As in a real transcript, each content block is a row that repeats the whole usage. */
export function respond(session: Session, thread: Thread, content: JsonObject[]) {
  const { model } = thread;
  const thinkingTokens = session.random.around(MEAN_THINKING_TOKENS, 0.7);
  const tokens = thread.request(session.nowMs, tokensOf(content) + thinkingTokens);
  const requestId = charge(session, model, tokens, originOf(session, thread));
  const message = {
    id: session.random.apiId("msg"),
    type: "message",
    role: "assistant",
    model,
    stop_reason: content.some((block) => block.type === "tool_use") ? "tool_use" : "end_turn",
    usage: {
      input_tokens: tokens.input,
      cache_creation_input_tokens: writtenTokens(tokens),
      cache_read_input_tokens: tokens.cacheRead,
      output_tokens: tokens.output,
      output_tokens_details: { thinking_tokens: thinkingTokens },
      cache_creation: {
        ephemeral_1h_input_tokens: tokens.cacheWrite1h,
        ephemeral_5m_input_tokens: tokens.cacheWrite5m,
      },
      service_tier: "standard",
      speed: "standard",
    },
  };
  for (const block of content)
    session.row(thread, "assistant", { message: { ...message, content: [block] }, requestId });
  thread.lastResponseMs = session.nowMs;
  if (thread === session.main && session.unsettled) {
    session.unsettled.writtenTokens = writtenTokens(tokens);
    session.unsettled = undefined;
  }
}

export const say = (session: Session, thread: Thread, text: string) =>
  respond(session, thread, [{ type: "text", text }]);
