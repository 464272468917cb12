import { countUntil } from "@/lib/common/lists";
import type { Aftermath, Decider } from "@/lib/model/block";
import type { FactOf } from "@/lib/model/fact";
import { aftermathOf, type BlockOutcome, byStrength, type Lead } from "@/lib/model/lead";
import type { BlockRow } from "@/lib/model/rows";
import { aimOf } from "@/lib/rules/reach/aim";
import type { Script, Trace } from "@/lib/rules/reach/shell/state";
import { traceOf } from "@/lib/rules/reach/trace";
import type { MergedFacts } from "../merge";
import { runAt } from "../timeline/agents";
import type { ToolCall } from "../timeline/calls";
import type { Progress } from "../timeline/progress";
import { denyingRules } from "./culprit";
import { approverOf, type Denied, digestOf, hasContent, type LeadVerdict, verdictOf } from "./leads";

/** These keep derive linear, and a segment's end state small, in a session of thousands of denied calls. */
const MAX_FOLLOWED = 30;
const MAX_LEADS = 20;
const CARRIED_SCRIPTS = 3;
const MESSAGES_AHEAD = 200;

/** A denied call that later calls are compared with. */
interface Followed extends Pick<BlockRow, "id" | "at" | "turnId"> {
  by: Decider;
  denied?: Denied;
  leads: Lead[];
  /** What came next in its own turn, which stands unless a lead says more. */
  ending: Pick<BlockRow, "aftermath" | "nextSpanId">;
}

/** What the segments after a block need in order to find its leads. */
export interface FollowedBlocks {
  blocks: Followed[];
  scripts: [path: string, Script][];
}

/** Calls of the same response were written before the model knew of the denial. */
function knewOf(block: Pick<BlockRow, "at">, denied: ToolCall | undefined, call: ToolCall): boolean {
  if (call.messageId && denied?.messageId) return call.messageId !== denied.messageId && call.at >= block.at;
  return call.at > block.at;
}

/** With no further call, how the turn ended tells the rest. While it is open, nothing is known yet. */
function endingOf(block: BlockRow, denied: ToolCall, merged: MergedFacts, progress: Progress): Aftermath | undefined {
  const agent = runAt(merged.agents.get(denied.agentId ?? ""), denied.at);
  const status = agent ? progress.ofRun(agent) : progress.ofTurn(denied.turn);
  if (status === "interrupted") return "interrupted";
  if (status !== "ok") return undefined;
  const asks = (facts: readonly (FactOf<"response"> | FactOf<"stop">)[]) => {
    const from = countUntil(facts, block.at);
    return facts
      .slice(from, from + MESSAGES_AHEAD)
      .some((fact) => fact.asks && fact.agentId === denied.agentId && (agent || merged.turns.of(fact) === denied.turn));
  };
  return merged.verdicts.of(`ending ${block.id}`, block.at, (): { aftermath: Aftermath } => {
    if (asks(merged.facts.response) || asks(merged.facts.stop)) return { aftermath: "asked" };
    // Without content there is no telling whether the turn closed with a question.
    return { aftermath: hasContent(denied) ? "gave_up" : "unknown" };
  }).aftermath;
}

function startFollowing(
  block: BlockRow,
  call: ToolCall,
  trace: Trace,
  merged: MergedFacts,
  progress: Progress,
): Followed {
  const { id, at, turnId, by, reason } = block;
  const { policies } = merged;
  const [policy, analysed] = [policies.at(at), policies.analysed(call)];
  const rules = policy && by === "rule" ? denyingRules(block, analysed, policy) : [];
  const aim = aimOf(analysed, trace, rules, by === "hook" || by === "user" ? reason : undefined);
  const denied = hasContent(call)
    ? { aim, copies: [], input: digestOf(call), summary: call.input?.summary }
    : undefined;
  return { id, at, turnId, by, denied, leads: [], ending: { aftermath: endingOf(block, call, merged, progress) } };
}

function outcomeOf({ id, leads, ending }: Followed): BlockOutcome {
  const [strongest] = leads;
  const aftermath = strongest && aftermathOf(strongest.kind);
  return { id, leads, ...(aftermath ? { aftermath, nextSpanId: strongest.spanId } : ending) };
}

function addLead(block: Followed, call: ToolCall, { kind, via }: LeadVerdict): void {
  if (!kind) return;
  const laterTurn = call.turn?.id !== block.turnId || undefined;
  const lead = { spanId: call.id, at: call.at, kind, approvedBy: approverOf(call), laterTurn, viaSpanId: via };
  block.leads = [...block.leads, lead].sort(byStrength).slice(0, MAX_LEADS);
}

/** Gives each denied call the next call of its own thread and turn, if there is one. */
function noteNextCalls(followed: Map<ToolCall, Followed>, calls: ToolCall[]): void {
  const waiting = new Map<string, ToolCall[]>();
  for (const call of calls) {
    const thread = `${call.turn?.id} ${call.agentId}`;
    const still = (waiting.get(thread) ?? []).slice(-MAX_FOLLOWED).filter((denied) => {
      const block = followed.get(denied);
      if (!block || !knewOf(block, denied, call)) return true;
      block.ending = { aftermath: call.tool === "AskUserQuestion" ? "asked" : "moved_on", nextSpanId: call.id };
      return false;
    });
    waiting.set(thread, followed.has(call) ? [...still, call] : still);
  }
}

/** What came of each denied call of this segment, and of those that earlier segments still follow. */
export function aftermathsOf(merged: MergedFacts, progress: Progress, before: FollowedBlocks | undefined) {
  const earlier = structuredClone(before?.blocks ?? []);
  const scripts = new Map(before?.scripts);
  const own = new Map<ToolCall, Followed>();
  const deniedCalls = new Map<Followed, ToolCall>();
  let open = earlier;
  const first = open.length > 0 ? merged.calls[0] : merged.calls.find((call) => merged.toolBlocks.has(call.id));
  // A script may have been written before the denial.
  const start = first ? merged.calls.findIndex((call) => call.turn === first.turn) : merged.calls.length;

  for (const call of merged.calls.slice(start)) {
    const [block, status] = [merged.toolBlocks.get(call.id), progress.ofCall(call)];
    const { summary } = call.input ?? {};
    const paths = call.facts.find((fact) => fact.text?.paths)?.text?.paths;
    const traced = { ...merged.policies.analysed(call), id: call.id, summary, script: call.script, paths };
    const trace = traceOf(traced, block ? new Map(scripts) : scripts);
    const judge = (): Record<string, LeadVerdict> =>
      Object.fromEntries(
        open.flatMap((one) => {
          const later = { call, status, trace, isLaterTurn: call.turn?.id !== one.turnId };
          const verdict = knewOf(one, deniedCalls.get(one), call) && verdictOf(one.denied, one.by, later);
          return verdict ? [[one.id, verdict]] : [];
        }),
      );
    const isFinal = open.length > 0 && status !== "open";
    const verdicts = isFinal ? merged.verdicts.of(`leads ${call.id}`, call.at, judge) : judge();
    for (const one of open) addLead(one, call, verdicts[one.id] ?? {});
    open = open.filter((one) => !verdicts[one.id]?.ends);
    if (!block) continue;
    const followed = startFollowing(block, call, trace, merged, progress);
    own.set(call, followed);
    deniedCalls.set(followed, call);
    open = [...open, followed];
    for (const dropped of open.splice(0, open.length - MAX_FOLLOWED)) {
      if (dropped.turnId === block.turnId) addLead(dropped, call, { kind: "unchecked" });
    }
  }
  noteNextCalls(own, own.size > 0 ? merged.calls : []);
  return {
    own: new Map([...own.values()].map((one) => [one.id, outcomeOf(one)])),
    earlier: earlier.map(outcomeOf),
    followed: open.length > 0 ? { blocks: open, scripts: [...scripts].slice(-CARRIED_SCRIPTS) } : undefined,
  };
}
