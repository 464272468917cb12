import { digits, dollars } from "@/lib/common/wording";
import type { GuardPolicy } from "@/lib/model/guard-policy";
import { modelPartsOf } from "@/lib/model/names";
import type { JsonObject } from "@/lib/model/record";
import { createPriceBook } from "@/lib/pricing";

/** There is no `allow`: it would also skip Claude Code's own confirmation of a warm switch. */
interface Decision {
  permissionDecision: "ask" | "deny";
  permissionDecisionReason: string;
}

export interface GuardAnswer {
  systemMessage: string;
  hookSpecificOutput?: Decision & { hookEventName: "PreModelSwitch" };
}

const amountOf = (value: unknown) => (typeof value === "number" && value >= 0 ? value : null);

function describeWrite(input: JsonObject): string {
  const tokens = amountOf(input.context_tokens);
  const usd = amountOf(input.estimated_cache_write_usd);
  if (tokens === 0) return "has no context to write to the prompt cache yet";
  const what = tokens === null ? "the context" : `up to ${digits(tokens)} tokens`;
  const price = usd === null ? "at an unknown price" : `about ${dollars(usd, 4)}`;
  const basis = input.pricing === "default" ? " (a guess: Claude Code has no price for this model)" : "";
  return `writes ${what} to the prompt cache, ${price}${basis}`;
}

function decide(input: JsonObject, model: string, policy: GuardPolicy): Decision | null {
  const { nameOf } = createPriceBook({ prices: [], aliases: policy.aliases });
  const family = modelPartsOf(nameOf(model))?.family;
  if (policy.deniedModels.some((denied) => denied === family || nameOf(denied) === nameOf(model))) {
    const permissionDecisionReason = `Your team's Hookscope policy does not allow switching to ${nameOf(model)}.`;
    return { permissionDecision: "deny", permissionDecisionReason };
  }
  const usd = amountOf(input.estimated_cache_write_usd);
  // An SDK host has nobody to ask, so there a question would be a refusal.
  if (input.source === "sdk" || usd === null || policy.askAboveUsd === null || usd <= policy.askAboveUsd) return null;
  // The dialog shows one line of this.
  const permissionDecisionReason = `About ${dollars(usd, 4)} in cache writes. Hookscope asks above ${dollars(policy.askAboveUsd, 4)}.`;
  return { permissionDecision: "ask", permissionDecisionReason };
}

function adviseSwitch(input: JsonObject, policy: GuardPolicy | null): GuardAnswer | null {
  const model = input.to_model;
  if (typeof model !== "string") throw new Error("the switch names no to_model");
  const decision = policy && decide(input, model, policy);
  // Claude Code also asks about the model that `haiku` stands for in plan mode, where this switch writes nothing.
  const isStandIn = input.requested_model === "haiku" && /sonnet/.test(model);
  if (isStandIn && decision?.permissionDecision !== "deny") return null;
  const loss = input.prompt_cache_warm === true ? " It leaves a warm cache behind." : "";
  return {
    systemMessage: `Hookscope: Switching to ${model} ${describeWrite(input)}.${loss}`,
    ...(decision && { hookSpecificOutput: { hookEventName: "PreModelSwitch", ...decision } }),
  };
}

/** What the guard answers to a hook's input; null where it has nothing to say. */
export function advise(input: JsonObject, policy: GuardPolicy | null): GuardAnswer | null {
  if (input.hook_event_name === "PreModelSwitch") return adviseSwitch(input, policy);
  if (input.hook_event_name !== "SessionStart" || input.prompt_cache_likely_expired !== true) return null;
  return { systemMessage: `Hookscope: This session's cache has likely expired. Going on ${describeWrite(input)}.` };
}
