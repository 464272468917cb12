import { firstOf, sumOf } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import type { RequestRow } from "@/lib/model/rows";
import type { StoredSpan } from "@/lib/model/span";
import { addTokens, noTokens, promptTokens, toUsd } from "@/lib/model/usage";
import { lastPromptOf, type Response } from "../cost/responses";
import type { Story } from "../story";
import type { Agent } from "./agents";
import { type Call, finalInputOf, waitMsOf } from "./calls";
import type { Progress } from "./progress";

export const recordIdsOf = (facts: readonly Fact[]): string[] => [...new Set(facts.map((fact) => fact.recordId))];

/** The cost is unknown only where no request has a price. */
export function usageOf(requests: readonly RequestRow[] = []): Pick<StoredSpan, "tokens" | "costUsd"> {
  if (requests.length === 0) return {};
  const priced = requests.some((request) => request.costNanos !== undefined);
  return {
    tokens: requests.reduce(addTokens, noTokens()),
    costUsd: priced ? toUsd(sumOf(requests, (request) => request.costNanos)) : null,
  };
}

const parentOf = (story: Story, agentId: string | undefined): string | undefined =>
  agentId === undefined ? undefined : story.agents.get(agentId)?.spanId;

export function callSpan(call: Call, story: Story, progress: Progress): StoredSpan {
  const status = progress.ofCall(call);
  const endAt = call.endAt ?? story.toolBlocks.get(call.id)?.at;
  const error =
    status === "failed" ? firstOf(call.results.toSorted(fullerFirst), (result) => result.text?.body) : undefined;
  return {
    id: call.id,
    kind: "tool",
    turnId: call.turn?.id,
    parentId: parentOf(story, call.agentId),
    startMs: call.at,
    durationMs: endAt === undefined ? null : Math.max(0, endAt - call.at),
    status,
    name: call.tool,
    summary: finalInputOf(call)?.summary,
    responseId: call.messageId,
    waitMs: waitMsOf(call),
    rewritten: call.rewritten || undefined,
    recordIds: recordIdsOf(call.asked ? [...call.facts, call.asked] : call.facts),
    text: error,
    target: finalInputOf(call)?.target,
    detail: call.detail,
    cwd: call.cwd,
  };
}

/** OTLP gives only an error's type. */
const fullerFirst = (a: Fact, b: Fact): number => Number(a.source === "otlp") - Number(b.source === "otlp");

const SIDE_NAMES = {
  compaction: "Compaction request",
  check: "Model check",
  side: "Side request",
  advisor: "Advisor",
  declined: "Declined request",
  subagent: "Response",
};

export function responseSpan(response: Response, request: RequestRow, story: Story): StoredSpan {
  const startMs = response.sentAt ?? response.at;
  return {
    id: response.id,
    kind: "response",
    turnId: response.turn?.id,
    parentId: parentOf(story, response.agentId),
    startMs,
    durationMs: response.sentAt === undefined ? null : response.endAt - startMs,
    status: "ok",
    name: response.thread === "side" ? SIDE_NAMES[response.purpose ?? "side"] : "Response",
    summary: response.summary,
    model: request.model,
    ...usageOf([request]),
    thread: response.thread,
    contextTokens: response.thread === "main" ? promptTokens(lastPromptOf(response)) : undefined,
    cacheCause: request.cause,
    recordIds: recordIdsOf(response.facts),
  };
}

export function agentSpan(agent: Agent, requests: RequestRow[] | undefined, progress: Progress): StoredSpan {
  const status = progress.ofAgent(agent);
  return {
    id: agent.spanId,
    kind: "subagent",
    turnId: agent.turn?.id,
    parentId: agent.call?.id,
    startMs: agent.at,
    durationMs: status === "open" ? null : Math.max(0, agent.lastAt - agent.at),
    status,
    name: agent.type ?? "subagent",
    summary: agent.summary,
    model: requests?.[0]?.model,
    ...usageOf(requests),
    recordIds: recordIdsOf(agent.facts),
  };
}
