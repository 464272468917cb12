import type { Fact } from "@/lib/model/fact";
import type { SpanStatus } from "@/lib/model/span";
import type { MergedFacts } from "../merge";
import { runAt } from "./agents";
import type { AgentRun, ToolCall } from "./calls";
import type { Turn } from "./turns";

/** How far each turn, subagent and call has come. */
export interface Progress {
  ended: boolean;
  ofTurn(turn: Turn | undefined): SpanStatus;
  ofRun(run: AgentRun): SpanStatus;
  ofCall(call: ToolCall): SpanStatus;
}

/** Late hooks and telemetry trail a session's end by up to this much. */
const STRAGGLING_MS = 2000;

const isNewWork = (fact: Fact): boolean =>
  fact.kind === "call" ||
  fact.kind === "permission" ||
  (fact.kind === "response" && (fact.purpose ?? "subagent") === "subagent");

/** When the session ended, unless a start, a prompt or later work has undone that. */
function endedAt(before: number | undefined, fact: Fact): number | undefined {
  if (fact.kind === "end" || fact.kind === "totals") return fact.at;
  if (fact.kind === "start" || (fact.kind === "prompt" && fact.type !== "command")) return undefined;
  return before !== undefined && isNewWork(fact) && fact.at - before > STRAGGLING_MS ? undefined : before;
}

interface Signal {
  at: number;
  status: SpanStatus;
}

/** A hook stamped just after the stop that followed it does not reopen the turn. */
const TRAILING_MS = 250;

/** The last word on each turn's main thread. Work before any prompt is listed under `undefined`. */
function lastSignals({ facts, calls, responses, turns }: MergedFacts): Map<Turn | undefined, Signal> {
  const signals = new Map<Turn | undefined, Signal>();
  const note = (turn: Turn | undefined, at: number, status: SpanStatus) => {
    const last = signals.get(turn);
    // The transcript marks the end of a turn however it ended.
    const repeats = status === "ok" && last && last.status !== "open" && at - last.at < TRAILING_MS;
    if (!repeats && (!last || at >= last.at)) signals.set(turn, { at, status });
  };
  for (const call of calls) if (!call.agentId) note(call.turn, call.at - TRAILING_MS, "open");
  for (const { thread, turn, at, endsTurn } of responses) {
    if (thread === "main") note(turn, endsTurn ? at : at - TRAILING_MS, endsTurn ? "ok" : "open");
  }
  for (const fact of facts.interrupt) if (!fact.agentId) note(turns.of(fact), fact.at, "interrupted");
  for (const fact of facts.stop) if (!fact.agentId) note(turns.of(fact), fact.at, fact.error ? "failed" : "ok");
  return signals;
}

/** The turns whose last response left no call to wait for. Telemetry and older transcripts mark no other end. */
function answeredTurns({ calls, responses }: MergedFacts): Set<Turn | undefined> {
  const repliedAt = new Map(responses.filter(({ thread }) => thread === "main").map(({ turn, at }) => [turn, at]));
  for (const { agentId, turn, endAt = Infinity } of calls)
    if (!agentId && endAt >= (repliedAt.get(turn) ?? Infinity)) repliedAt.delete(turn);
  return new Set(repliedAt.keys());
}

export function progressOf(merged: MergedFacts, endedBefore: boolean, isLast: boolean): Progress {
  const ended = merged.all.reduce(endedAt, endedBefore ? -Infinity : undefined) !== undefined;
  const live = isLast && !ended;
  const signals = lastSignals(merged);
  const answered = answeredTurns(merged);
  const blocked = new Set(merged.blocks.filter((block) => block.kind === "prompt").map((block) => block.spanId));
  const delegating = new Set([...merged.agents.values()].flatMap(({ runs }) => runs.map((run) => run.turn)));
  // Of slash commands only a skill goes to the main thread's model, unless it runs in a subagent of its own.
  const expectsAnswer = (turn: Turn) => turn.type !== "command" || (turn.skill !== undefined && !delegating.has(turn));
  const lastTurn = merged.turns.list.findLast((turn) => expectsAnswer(turn) || signals.has(turn));
  // Whatever ran before the client's last exit or start died with its process.
  const restart = merged.all.findLast(
    (fact) => fact.kind === "totals" || (fact.kind === "start" && !["compact", "startup"].includes(fact.origin)),
  );
  const restartedAt = restart ? restart.at + Number(restart.kind === "totals") : -Infinity;
  // A row in a subagent's transcript speaks for that subagent alone.
  const interruptedAt =
    merged.facts.interrupt.findLast(({ agentId, source }) => !agentId || source === "hook")?.at ?? 0;
  const unlessDead = (heardAt: number): SpanStatus => (live && heardAt >= restartedAt ? "open" : "unknown");

  function ofTurn(turn: Turn | undefined): SpanStatus {
    if (turn && blocked.has(turn.id)) return "blocked";
    const signal = signals.get(turn);
    const status = signal?.status ?? (turn && expectsAnswer(turn) ? "open" : "ok");
    if (status !== "open") return status;
    if (turn === lastTurn && unlessDead(Math.max(turn?.at ?? 0, signal?.at ?? 0)) === "open") return "open";
    return answered.has(turn) ? "ok" : "unknown";
  }

  function ofRun({ call, ending, lastAt }: AgentRun): SpanStatus {
    const end = call?.task?.end;
    if (end && (end.outcome !== "ok" || end.at >= lastAt)) return end.outcome;
    if (ending) return ending;
    // An interrupt leaves the background running.
    if (!call?.task && interruptedAt >= lastAt) return "interrupted";
    return unlessDead(lastAt);
  }

  function ofCall(call: ToolCall): SpanStatus {
    if (merged.toolBlocks.has(call.id)) return "blocked";
    if (call.results.some((result) => result.skipped || result.interrupted)) return "interrupted";
    if (call.results.some((result) => result.failed)) return "failed";
    const run = runAt(merged.agents.get(call.agentId ?? ""), call.at);
    if (call.task) {
      if (call.run) return ofRun(call.run);
      // No hook reports the end of what a subagent left running.
      return call.task.end?.outcome ?? (run && ofRun(run) !== "open" ? "unknown" : unlessDead(call.at));
    }
    if (call.results.some((result) => result.failed === false)) return "ok";
    if (call.endAt !== undefined) return "unknown";
    const around = run ? ofRun(run) : ofTurn(call.turn);
    return around === "open" || around === "interrupted" ? around : "unknown";
  }

  return { ended, ofTurn, ofRun, ofCall };
}
