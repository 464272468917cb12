import { byTime, countUntil, firstOf, groupBy, latestAt, type Some } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import { AGENT_TOOLS } from "@/lib/model/tool-names";
import { causeOf, HOOK_LAG_MS } from "../correlate";
import type { AgentRun, ToolCall } from "./calls";
import type { Turns } from "./turns";

export interface Agent {
  id: string;
  type?: string;
  summary?: string;
  runs: Some<AgentRun>;
}

export const startsAgent = (call: ToolCall): boolean => AGENT_TOOLS.includes(call.tool);

export const runAt = (agent: Agent | undefined, at: number): AgentRun | undefined =>
  agent && (latestAt(agent.runs, at) ?? agent.runs[0]);

/** The client runs these for itself, and writes them as if they were subagents. */
const CLIENT_AGENT = /^a(?:prompt_suggestion|compact|side_question)-/;

const provesStart = (fact: Fact): boolean =>
  (fact.kind === "agent" && (fact.phase === "start" || fact.agentType !== undefined)) ||
  (fact.kind === "response" && fact.purpose === "subagent") ||
  fact.kind === "call";

/** A call or a start after the last stop undoes it. With no stop, the transcript's last response tells. */
function endingOf(facts: readonly Fact[]): AgentRun["ending"] {
  const lastOf = (test: (fact: Fact) => boolean) => facts.findLast(test)?.at ?? -Infinity;
  const calledAt = lastOf(
    (fact) => fact.kind === "call" || (fact.kind === "agent" && fact.phase === "start" && fact.source === "hook"),
  );
  const reply = facts.filter((fact) => fact.kind === "response").findLast((fact) => fact.source === "transcript");
  const failedAt = lastOf((fact) => fact.kind === "stop" && fact.error !== undefined);
  const workedAt = Math.max(calledAt, reply?.at ?? -Infinity);
  if (failedAt > workedAt) return "failed";
  if (lastOf((fact) => fact.kind === "interrupt" && fact.source === "transcript") > workedAt) return "interrupted";
  const stoppedAt = lastOf((fact) => fact.kind === "agent" && fact.phase === "stop");
  return (stoppedAt > -Infinity ? stoppedAt >= calledAt : reply?.endsTurn) ? "ok" : undefined;
}

function mergeRun(spanId: string, all: Some<Fact>, call: ToolCall | undefined): AgentRun {
  const last = all.findLast((fact) => fact.kind !== "seen" && fact.source !== "collector") ?? all[0];
  return {
    spanId,
    at: (all.find((fact) => fact.source !== "collector") ?? all[0]).at,
    lastAt: last.at,
    ending: endingOf(all),
    call,
    facts: all.filter((fact) => fact.kind === "agent"),
    report: [
      all.findLast((fact) => fact.kind === "response" && fact.endsTurn),
      all.findLast((fact) => fact.kind === "agent" && fact.phase === "stop" && fact.source === "hook"),
    ].filter((fact) => fact !== undefined),
  };
}

function mergeAgent(id: string, all: Some<Fact>, calls: ToolCall[]): Agent {
  const startsAt = (all.find((fact) => fact.source !== "collector") ?? all[0]).at;
  const resumes = calls.filter((call, index) => index > 0 || call.at > startsAt + HOOK_LAG_MS);
  const first = resumes[0] === calls[0] ? undefined : calls[0];
  const byResume = groupBy(all, (fact) => `${fact.source === "collector" ? 0 : countUntil(resumes, fact.at)}`);
  const runs = Array.from(byResume, ([count, own]) => {
    const resume = resumes[Number(count) - 1];
    return mergeRun(resume ? `agent-${id}-${resume.id}` : `agent-${id}`, own, resume ?? first);
  }).sort(byTime) as Some<AgentRun>;
  // Telemetry has no start, but its stop says how long ago that was.
  const startedAt = firstOf(runs[0].facts, (fact) => fact.durationMs && fact.at - fact.durationMs);
  if (startedAt && all.every((fact) => fact.source === "otlp")) runs[0].at = Math.min(runs[0].at, startedAt);
  return {
    id,
    type: firstOf(all, (fact) => ("agentType" in fact ? fact.agentType : undefined)),
    summary: firstOf(runs[0].facts, (fact) => fact.text?.summary),
    runs,
  };
}

/** Until its call returns, only the time and the type tie an agent to it. */
function linkByTime(agents: Agent[], agentCalls: ToolCall[]): void {
  const linked = new Set(agents.flatMap(({ runs }) => runs.map((run) => run.call)));
  for (const { id, type, runs } of agents) {
    const [run] = runs;
    run.call ??= causeOf(
      agentCalls,
      run.at,
      (call) =>
        !linked.has(call) &&
        !call.childAgentId &&
        call.agentId !== id &&
        (call.endAt ?? Infinity) >= run.at &&
        (!call.detail || !type || call.detail === type),
    );
    linked.add(run.call);
  }
}

function tieToCall(run: AgentRun, call: ToolCall): void {
  call.run = run;
  // Telemetry does not say that a call went on in the background.
  if (run.lastAt > (call.endAt ?? Infinity) + HOOK_LAG_MS) call.task ??= { reports: [] };
  // A call in the foreground returns when its agent is done.
  const returned = !call.task && (call.endAt ?? 0) > run.lastAt;
  if (returned && run.facts.every((fact) => fact.source !== "hook")) run.ending ??= "ok";
}

/** The subagents that started, each with the calls that started and resumed it. */
export function agentsOf(facts: readonly Fact[], calls: ToolCall[], turns: Turns): Map<string, Agent> {
  const agentCalls = calls.filter((call) => startsAgent(call) || call.childAgentId);
  const callById = new Map(agentCalls.map((call) => [call.id, call]));
  const callsByChild = groupBy(agentCalls, (call) => call.childAgentId);
  const agents = new Map<string, Agent>();
  for (const [id, own] of groupBy(facts, (fact) => fact.agentId)) {
    const named = callById.get(firstOf(own, (fact) => (fact.kind === "agent" ? fact.toolUseId : undefined)) ?? "");
    const ownCalls = [...new Set([...(named ? [named] : []), ...(callsByChild.get(id) ?? [])])].sort(byTime);
    if (ownCalls.length > 0 || (!CLIENT_AGENT.test(id) && own.some(provesStart)))
      agents.set(id, mergeAgent(id, own, ownCalls));
  }
  linkByTime([...agents.values()], agentCalls);

  // A background subagent goes on through later turns. Its work, and that of those it starts, stays in its own.
  const turnOf = (call: ToolCall) => runAt(agents.get(call.agentId ?? ""), call.at)?.turn ?? call.turn;
  for (const run of [...agents.values()].flatMap(({ runs }) => runs).sort(byTime)) {
    if (run.call) tieToCall(run, run.call);
    run.turn = (run.call && turnOf(run.call)) ?? turns.of(run.facts[0] ?? run);
  }
  for (const call of calls) call.turn = turnOf(call);
  for (const agent of agents.values()) {
    const { call } = agent.runs[0];
    agent.type ??= call?.detail;
    agent.summary = call?.input?.summary ?? agent.summary;
  }
  return agents;
}
