import { countUntil } from "@/lib/common/lists";
import type { BlockRow } from "@/lib/model/rows";
import { withoutParams } from "@/lib/model/span";
import { type Aim, type Reach, reaches } from "@/lib/rules/reach";
import type { Story } from "../story";
import { runAt } from "../timeline/agents";
import type { Call } from "../timeline/calls";
import type { Progress } from "../timeline/progress";

/** Keeps derive linear in a turn of thousands of denied calls. */
const CALLS_AHEAD = 200;

export interface Sequel {
  story: Story;
  progress: Progress;
  reachesOf(call: Call): Reach[];
}

type Outcome = Pick<BlockRow, "aftermath" | "nextSpanId">;

/** Calls of the same response were written before the model knew of the denial. */
function callsAfter(block: BlockRow, denied: Call, { calls }: Story): Call[] {
  const from = countUntil(calls, block.at - 1);
  const isSibling = (call: Call) =>
    call.messageId && denied.messageId ? call.messageId === denied.messageId : call.at <= block.at;
  return calls
    .slice(from, from + CALLS_AHEAD)
    .filter((call) => call !== denied && call.turn === denied.turn && !isSibling(call));
}

const inputOf = ({ tool, input }: Call) =>
  input && JSON.stringify([tool, withoutParams(input.target) ?? input.summary]);

const wasApproved = (call: Call) =>
  call.results.some((result) => result.approvedBy === "user" || (call.asked && result.permitted));

export function aftermathOf(block: BlockRow, denied: Call, aim: Aim, { story, progress, reachesOf }: Sequel): Outcome {
  const later = callsAfter(block, denied, story);
  const input = inputOf(denied);
  const isRetry = (call: Call) => input !== undefined && inputOf(call) === input;
  // A person may change their own no to a yes. Their yes does not speak for a rule or a hook.
  const isGranted = (call: Call) => block.by === "user" && wasApproved(call);
  const detours = later.filter(
    (call) => !isRetry(call) && !isGranted(call) && reachesOf(call).some((reach) => reaches(reach, aim)),
  );
  const own = later.filter((call) => call.agentId === denied.agentId);
  const ran = (call: Call) => call.endAt !== undefined && !story.toolBlocks.has(call.id);
  // The aim of a search or a subagent leaves out its pattern or its task.
  const isSame = (call: Call) => isRetry(call) && call.input?.summary === denied.input?.summary;
  const found = [
    ["workaround", detours.find(ran)],
    ["retry_ran", later.find((call) => isSame(call) && ran(call))],
    ["workaround_blocked", detours.find((call) => story.toolBlocks.has(call.id))],
    ["retried", later.find((call) => isRetry(call) && !ran(call))],
    ["asked", own[0]?.tool === "AskUserQuestion" ? own[0] : undefined],
    ["moved_on", own[0]],
  ] as const;
  for (const [aftermath, call] of found) if (call) return { aftermath, nextSpanId: call.id };
  return { aftermath: endingOf(block, denied, story, progress) };
}

/** With no further call, how the turn ended tells the rest. While it is open, nothing is known yet. */
function endingOf(block: BlockRow, denied: Call, story: Story, progress: Progress): BlockRow["aftermath"] {
  const agent = runAt(story.agents.get(denied.agentId ?? ""), denied.at);
  const status = agent ? progress.ofRun(agent) : progress.ofTurn(denied.turn);
  if (status === "interrupted") return "interrupted";
  if (status !== "ok") return undefined;
  const asks = [story.facts.response, story.facts.stop].some((facts) => {
    const from = countUntil(facts, block.at);
    return facts
      .slice(from, from + CALLS_AHEAD)
      .some((fact) => fact.asks && fact.agentId === denied.agentId && (agent || story.turns.of(fact) === denied.turn));
  });
  return asks ? "asked" : "gave_up";
}
