import { firstOf, sumOf } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import type { RequestRow } from "@/lib/model/rows";
import { ADVISOR, DECLINED_REQUEST, type StoredSpan } from "@/lib/model/span";
import { addTokens, noTokens, promptTokens, toUsd } from "@/lib/model/usage";
import { lastPromptOf, type Response } from "../cost/responses";
import type { MergedFacts } from "../merge";
import { type Agent, runAt } from "./agents";
import { finishedAt, runTimeOf } from "./call-time";
import type { AgentRun } from "./calls";
import { finalInputOf, type ToolCall, waitMsOf } from "./calls";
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

export const parentOf = (merged: MergedFacts, { agentId, at }: Pick<ToolCall, "agentId" | "at">): string | undefined =>
  agentId === undefined ? undefined : runAt(merged.agents.get(agentId), at)?.spanId;

export function callSpan(call: ToolCall, merged: MergedFacts, progress: Progress): StoredSpan {
  const status = progress.ofCall(call);
  const endAt = status === "open" ? undefined : (finishedAt(call) ?? merged.toolBlocks.get(call.id)?.at);
  const error = status === "failed" ? firstOf(errorsOf(call), (fact) => fact.text?.body) : undefined;
  return {
    id: call.id,
    kind: "tool",
    turnId: call.turn?.id,
    parentId: parentOf(merged, call),
    startMs: call.at,
    durationMs: endAt === undefined ? null : Math.max(0, endAt - call.at),
    status,
    name: call.tool,
    summary: finalInputOf(call)?.summary,
    responseId: call.messageId,
    waitMs: waitMsOf(call),
    ...(status === "blocked" || status === "open" ? undefined : runTimeOf(call)),
    ...(call.task && { background: true, foregroundMs: (call.endAt ?? call.at) - call.at }),
    rewritten: call.rewritten || undefined,
    recordIds: recordIdsOf([...call.facts, ...(call.asked ? [call.asked] : []), ...laterNewsOf(call)]),
    text: error,
    target: finalInputOf(call)?.target,
    detail: call.detail,
    cwd: call.cwd,
  };
}

/** OTLP gives only an error's type. */
const fullerFirst = (a: Fact, b: Fact): number => Number(a.source === "otlp") - Number(b.source === "otlp");

const errorsOf = ({ task, results }: ToolCall): Fact[] => task?.reports ?? results.toSorted(fullerFirst);

/** A call in the background returns before its result exists. */
const laterNewsOf = ({ task, run }: ToolCall): Fact[] => (task ? [...task.reports, ...(run?.report ?? [])] : []);

const SIDE_NAMES = {
  compaction: "Compaction request",
  check: "Model check",
  side: "Side request",
  advisor: ADVISOR,
  declined: DECLINED_REQUEST,
  subagent: "Response",
};

export function responseSpan(response: Response, request: RequestRow, merged: MergedFacts): StoredSpan {
  const startMs = response.sentAt ?? response.at;
  return {
    id: response.id,
    kind: "response",
    turnId: response.turn?.id,
    parentId: parentOf(merged, response),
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

export function agentSpan(
  agent: Agent,
  run: AgentRun,
  requests: RequestRow[] | undefined,
  progress: Progress,
): StoredSpan {
  const status = progress.ofRun(run);
  // A subagent that is killed writes nothing more.
  const endAt = Math.max(run.lastAt, (!run.ending && run.call?.task?.end?.at) || 0);
  return {
    id: run.spanId,
    kind: "subagent",
    turnId: run.turn?.id,
    parentId: run.call?.id,
    startMs: run.at,
    durationMs: status === "open" ? null : Math.max(0, endAt - run.at),
    status,
    name: agent.type ?? "subagent",
    summary: agent.summary,
    model: requests?.[0]?.model,
    ...usageOf(requests),
    recordIds: recordIdsOf(run.facts),
  };
}
