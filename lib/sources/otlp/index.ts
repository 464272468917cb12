import type { Statement, StatementOf } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { teamNamed } from "@/lib/model/team";
import type { Adapter } from "../adapter";
import { refusalInMessage } from "../blocking";
import { approverOf, deciderOf } from "../decision-source";
import { declinedEvent } from "../declined";
import { asBody, asSummary } from "../excerpt";
import { countOf, flag, isTrue, nameOf, textOf, usdOf } from "../fields";
import { userText, withLength } from "../prompt";
import { readTokens } from "../tokens";
import { hookExecution } from "./hook-execution";
import { inventoryLogOf } from "./inventory";

const WITHHELD = "<REDACTED>";

function purposeOf(querySource = "sdk"): StatementOf<"response">["purpose"] {
  if (querySource === "sdk" || querySource === "main" || querySource.startsWith("repl_main_thread")) return undefined;
  if (querySource === "subagent" || querySource.startsWith("agent:")) return "subagent";
  if (querySource === "compact") return "compaction";
  return querySource === "model_validation" ? "check" : "side";
}

function apiRequest(log: JsonObject): Statement {
  return {
    kind: "response",
    requestId: nameOf(log.request_id),
    model: nameOf(log.model) ?? "unknown",
    ...readTokens({
      input: log.input_tokens,
      output: log.output_tokens,
      cacheRead: log.cache_read_tokens,
      written: log.cache_creation_tokens,
      written5m: log.cache_creation_5m_tokens,
      written1h: log.cache_creation_1h_tokens,
    }),
    reportedUsd: usdOf(log.cost_usd),
    fast: flag(log.speed === "fast"),
    purpose: purposeOf(textOf(log.query_source)),
    agentType: nameOf(log["agent.name"]),
    durationMs: countOf(log.duration_ms),
    missCause: nameOf(log.cache_miss_cause),
  };
}

function apiRefusal(log: JsonObject): Statement {
  const hasNoCategory = log.has_category === false || log.has_category === "false";
  return declinedEvent(nameOf(log.model), {
    category: hasNoCategory ? null : nameOf(log.category),
    requestId: nameOf(log.request_id),
    fellBack: flag(isTrue(log.server_fallback_hop)),
  });
}

function userPrompt(log: JsonObject): Statement {
  const command = nameOf(log.command_name);
  const prompt = textOf(log.prompt);
  if (prompt && prompt !== WITHHELD) return userText(prompt);
  return command ? userText(`/${command}`) : { kind: "prompt" };
}

/** Without tool details, every skill of a person's own has one name. */
function typedSkill(log: JsonObject): Statement[] {
  const name = log["skill.name"] === "custom_skill" ? undefined : nameOf(log["skill.name"]);
  return log.invocation_trigger === "user-slash" ? [{ kind: "skill", name }] : [];
}

function toolDecision(log: JsonObject): Partial<StatementOf<"result">> {
  const verdict = nameOf(log.classifier_verdict);
  if (log.decision !== "reject")
    return { permitted: true, decisionOnly: true, approvedBy: approverOf(log.source, verdict === "allow") };
  const by = deciderOf(log.source);
  return {
    denial: {
      by: by === "unknown" && verdict && verdict !== "allow" ? "classifier" : by,
      basis: "field",
      marker: `tool_decision: reject, ${nameOf(log.source) ?? "unknown"}`,
      outage: flag(verdict === "unavailable"),
    },
  };
}

function toolResult(log: JsonObject): Partial<StatementOf<"result">> {
  const failed = !isTrue(log.success);
  const text = failed ? asBody(textOf(log.error ?? log.error_type)) : undefined;
  const chars = countOf(log.tool_result_size_bytes);
  return { permitted: true, failed, durationMs: countOf(log.duration_ms), chars, text };
}

function toolEvent(log: JsonObject, fields: Partial<StatementOf<"result">>): Statement[] {
  const toolUseId = nameOf(log.tool_use_id);
  return toolUseId ? [{ ...fields, kind: "result", toolUseId, tool: nameOf(log.tool_name) }] : [];
}

function compaction(log: JsonObject): Statement[] {
  if (isTrue(log.success)) return [{ kind: "compaction", phase: "done", trigger: nameOf(log.trigger) }];
  const error = textOf(log.error) ?? "";
  return [
    refusalInMessage(error) ?? { kind: "event", name: "Compaction failed", failed: true, text: asSummary(error) },
  ];
}

/** A payload is one log record's attributes, over those of its resource. */
export const otlpAdapter: Adapter = {
  sessionField: "session.id",
  labels: (log) => ({ name: nameOf(log["event.name"]), tool: nameOf(log.tool_name) }),
  origin: (log) => ({
    promptId: nameOf(log["prompt.id"]),
    agentId: nameOf(log.agent_id),
    place: {
      version: nameOf(log["service.version"]),
      permissionMode: nameOf(log.permission_mode),
      team: teamNamed(log.team),
    },
  }),
  statements(log) {
    const name = nameOf(log["event.name"])?.replace("claude_code.", "");
    switch (name) {
      case "api_request":
        return [apiRequest(log)];
      case "api_refusal":
        return [apiRefusal(log)];
      case "api_error":
        return [{ kind: "event", name: "API error", failed: true, text: asSummary(textOf(log.error)) }];
      case "user_prompt":
        return [withLength(userPrompt(log), countOf(log.prompt_length))];
      case "tool_decision":
        return toolEvent(log, toolDecision(log));
      case "tool_result":
        return toolEvent(log, toolResult(log));
      case "subagent_completed":
        return [
          { kind: "agent", phase: "stop", agentType: nameOf(log.agent_type), durationMs: countOf(log.duration_ms) },
        ];
      case "skill_activated":
        return typedSkill(log);
      case "compaction":
        return compaction(log);
      case "hook_execution_complete":
        return hookExecution(log);
      default:
        return [{ kind: "seen", inventory: inventoryLogOf(name, log) }];
    }
  },
};
