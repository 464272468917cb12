import { byTime, firstOf, groupBy, type Some } from "@/lib/common/lists";
import type { Fact, FactOf, FactText, TaskOutcome } from "@/lib/model/fact";
import { ASKING_TOOLS } from "@/lib/model/tool-names";
import { causeOf, HOOK_LAG_MS } from "../correlate";
import type { FactsByKind } from "../facts";
import type { Verdicts } from "../verdicts";
import type { Turn, Turns } from "./turns";

type Result = FactOf<"result">;
type CallFact = FactOf<"call"> | Result;

/** The work that a call left running in the background. */
export interface Task {
  /** Absent until some source reports its end. */
  end?: {
    at: number;
    outcome: TaskOutcome;
    /** Otherwise it ended at this time or before. */
    exact: boolean;
  };
  reports: FactOf<"task">[];
}

/** A subagent's work for one call: the one that started it, or one that resumed it. */
export interface AgentRun {
  spanId: string;
  at: number;
  lastAt: number;
  /** How it ended, by its own records. */
  ending?: "ok" | "failed" | "interrupted";
  call?: ToolCall;
  turn?: Turn;
  facts: FactOf<"agent">[];
  /** The facts whose records hold its last words. */
  report: Fact[];
}

export interface ToolCall {
  id: string;
  at: number;
  /** Absent until some source reports an outcome. */
  endAt?: number;
  tool: string;
  detail?: string;
  agentId?: string;
  turn?: Turn;
  cwd?: string;
  /** The input that the model asked for. */
  input?: FactText;
  /** The input that ran, where a hook changed it. */
  rewrittenInput?: FactText;
  rewritten: boolean;
  /** The text of a script that it writes. */
  script?: string;
  messageId?: string;
  childAgentId?: string;
  /** The tool's own run time, without hooks or waiting. */
  runMs?: number;
  /** Set where it went on in the background after it returned. */
  task?: Task;
  /** The subagent's work that it asked for. */
  run?: AgentRun;
  asked?: FactOf<"permission">;
  facts: Some<CallFact>;
  results: Result[];
}

export const finalInputOf = (call: ToolCall): FactText | undefined => call.rewrittenInput ?? call.input;

const describesInput = (fact: CallFact): FactText | undefined =>
  fact.text?.summary || fact.text?.target ? fact.text : undefined;

function mergeCall(id: string, facts: Some<CallFact>, turns: Turns, verdicts: Verdicts): ToolCall {
  const requests = facts.filter((fact) => fact.kind === "call");
  const results = facts.filter((fact) => fact.kind === "result");
  const outcome = results.find((result) => !result.decisionOnly);
  const runMs = firstOf(results, (result) => result.durationMs);
  // A transcript row is written as the model streams; the hook fires when the call starts.
  const request = requests.find((fact) => fact.source === "hook") ?? requests[0];
  const endAt = outcome?.at;
  // A call that is known only by its result began its run time earlier.
  const latestStart = (endAt ?? Infinity) - (request ? 0 : (runMs ?? 0));
  const at = Math.min((request ?? facts[0]).at, latestStart);
  const named = facts.find((fact) => fact.promptId);
  const input = firstOf(facts, describesInput);
  const ran = results.find((result) => result.source === "hook" && result.permitted)?.text;
  const differs = input?.target?.command && ran?.target && input.target.command !== ran.target.command;
  const changed = verdicts.of(`rewritten ${id}`, at, () => (differs ? {} : undefined)) !== undefined;
  const marked = results.some((result) => result.rewritten);
  return {
    id,
    at,
    endAt,
    // Telemetry calls every tool of a person's own MCP servers `mcp_tool`.
    tool:
      request?.tool ??
      firstOf(facts, (fact) => (fact.tool === "mcp_tool" ? undefined : fact.tool)) ??
      results[0]?.tool ??
      "unknown",
    detail: firstOf(requests, (fact) => fact.detail) ?? input?.target?.name,
    agentId: firstOf(facts, (fact) => fact.agentId),
    turn: turns.of({ at, promptId: named?.promptId, source: named?.source }),
    cwd: firstOf(facts, (fact) => fact.place?.cwd),
    input,
    rewrittenInput: changed || marked ? ran : undefined,
    rewritten: changed || marked,
    script: firstOf(requests, (fact) => fact.text?.script),
    messageId: firstOf(requests, (fact) => fact.messageId),
    childAgentId: firstOf(results, (result) => result.childAgentId),
    runMs,
    facts,
    results,
  };
}

/** A permission request has no tool-use id: it belongs to the waiting call with its tool and, if any has it, its input. */
function attachPermissions(calls: ToolCall[], requests: FactOf<"permission">[], verdicts: Verdicts) {
  if (requests.length === 0) return [];
  const byTool = groupBy(calls, (call) => call.tool);
  return requests.filter((request) => {
    const candidates = byTool.get(request.tool) ?? [];
    const waits = (call: ToolCall) =>
      !call.asked && call.agentId === request.agentId && (call.endAt ?? Infinity) >= request.at - HOOK_LAG_MS;
    const sameInput = verdicts.of(`permission ${request.recordId}`, request.at, () => {
      const summary = request.text?.summary;
      const call = summary && causeOf(candidates, request.at, (call) => waits(call) && call.input?.summary === summary);
      return call ? { callId: call.id } : undefined;
    });
    const call =
      causeOf(candidates, request.at, (call) => waits(call) && call.id === sameInput?.callId) ??
      causeOf(candidates, request.at, (call) => waits(call) && call.at <= request.at) ??
      causeOf(candidates, request.at, waits);
    if (call) call.asked = request;
    return !call;
  });
}

/** Calls are the union of every source's ids: some have no PreToolUse, and some nothing after it. */
export function callsOf(facts: FactsByKind, turns: Turns, verdicts: Verdicts) {
  const byId = groupBy<CallFact>([...facts.call, ...facts.result], (fact) => fact.toolUseId);
  const calls = Array.from(byId, ([id, own]) => mergeCall(id, own, turns, verdicts)).sort(byTime);
  return { calls, strayRequests: attachPermissions(calls, facts.permission, verdicts) };
}

/** From the prompt to its answer. Without OTLP's time for the decision, the call's run time is taken off its end. */
export function waitMsOf(call: ToolCall): number | undefined {
  // A transcript shows no permission prompt, but these tools do nothing else.
  const askedAt =
    call.asked?.at ?? (ASKING_TOOLS.includes(call.tool) && call.facts[0].kind === "call" ? call.at : undefined);
  if (askedAt === undefined) return undefined;
  const decidedAt =
    call.results.find((result) => result.decisionOnly)?.at ??
    (call.endAt === undefined ? undefined : call.endAt - (call.runMs ?? 0));
  return decidedAt === undefined ? undefined : Math.max(0, decidedAt - askedAt);
}
