import type { Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { asSummary, closingQuestion } from "../excerpt";
import { booleanOf, countOf, flag, nameOf, textOf, usdOf } from "../fields";
import { userText, withLength } from "../prompt";

function modelSwitch(phase: "pre" | "post", payload: JsonObject): Statement {
  return {
    kind: "switch",
    phase,
    from: nameOf(payload.from_model),
    to: nameOf(payload.to_model),
    requested: nameOf(payload.requested_model),
    origin: nameOf(payload.source) ?? "unknown",
    contextTokens: countOf(payload.context_tokens),
    warm: booleanOf(payload.prompt_cache_warm),
    ttl: payload.cache_ttl === "5m" || payload.cache_ttl === "1h" ? payload.cache_ttl : undefined,
    estimatedUsd: usdOf(payload.estimated_cache_write_usd),
    pricing: nameOf(payload.pricing),
  };
}

const lastMessage = (payload: JsonObject) => asSummary(textOf(payload.last_assistant_message));

export const sessionEvents: Record<string, (payload: JsonObject) => Statement> = {
  SessionStart: (payload) => ({
    kind: "start",
    origin: nameOf(payload.source) ?? "startup",
    model: nameOf(payload.model),
    contextTokens: countOf(payload.context_tokens),
    idleSeconds: countOf(payload.seconds_since_last_response),
    cacheExpired: booleanOf(payload.prompt_cache_likely_expired),
    estimatedUsd: usdOf(payload.estimated_cache_write_usd),
  }),
  SessionEnd: (payload) => ({ kind: "end", reason: nameOf(payload.reason) }),
  UserPromptSubmit: (payload) => {
    const prompt = textOf(payload.prompt) ?? "";
    return withLength(userText(prompt), countOf(payload.chars) ?? prompt.length);
  },
  Interrupt: (payload) => ({ kind: "interrupt", byDenial: flag(payload.reason === "permission_denied") }),
  Stop: (payload) => ({
    kind: "stop",
    afterBlock: flag(payload.stop_hook_active),
    asks: closingQuestion(textOf(payload.last_assistant_message)),
    text: lastMessage(payload),
  }),
  StopFailure: (payload) => ({ kind: "stop", error: nameOf(payload.error) ?? "unknown", text: lastMessage(payload) }),
  SubagentStart: (payload) => ({ kind: "agent", phase: "start", agentType: nameOf(payload.agent_type) }),
  SubagentStop: (payload) => ({
    kind: "agent",
    phase: "stop",
    agentType: nameOf(payload.agent_type),
    afterBlock: flag(payload.stop_hook_active),
  }),
  PreCompact: (payload) => ({ kind: "compaction", phase: "pre", trigger: nameOf(payload.trigger) }),
  PostCompact: (payload) => ({ kind: "compaction", phase: "done", trigger: nameOf(payload.trigger) }),
  PreModelSwitch: (payload) => modelSwitch("pre", payload),
  PostModelSwitch: (payload) => modelSwitch("post", payload),
};
