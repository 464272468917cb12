import { groupBy } from "@/lib/common/lists";
import type { BlockRow, RequestRow } from "@/lib/model/rows";
import { heldUntil, type StoredSpan } from "@/lib/model/span";
import { isEventful } from "../blocks/hook-runs";
import type { Ledger } from "../cost/ledger";
import type { MergedFacts } from "../merge";
import { withAdvice } from "./advice";
import { withBlocks } from "./blocked-spans";
import { withDeferrals } from "./deferrals";
import { compactionSpan, eventSpans, hookSpan, switchSpan, unitemisedSpan } from "./mark-spans";
import type { Progress } from "./progress";
import { rewoundTurns } from "./rewinds";
import type { PlacedPrompt, Turn } from "./turns";
import { agentSpan, callSpan, parentOf, recordIdsOf, responseSpan, usageOf } from "./work-spans";

const ENDS_OF_WORK = new Set(["Stop", "StopFailure", "Interrupt"]);

/** What comes after a turn's work, such as a switch or the session's end, does not make the turn longer. */
function isWork(span: StoredSpan): boolean {
  if (span.kind === "event") return ENDS_OF_WORK.has(span.name);
  if (span.kind === "response") return span.thread === "main" || span.thread === "subagent";
  return span.kind === "tool" || span.kind === "subagent" || span.kind === "compaction";
}

function turnSpan(turn: Turn, rows: StoredSpan[], requests: RequestRow[] | undefined, progress: Progress): StoredSpan {
  // A server that a turn leaves running is no part of it. A subagent in the background has a row of its own.
  const endMs = rows.filter(isWork).reduce((end, span) => Math.max(end, heldUntil(span)), turn.at);
  return {
    id: turn.id,
    kind: "prompt",
    turnId: turn.id,
    startMs: turn.at,
    durationMs: endMs - turn.at,
    status: progress.ofTurn(turn),
    name: turn.type,
    summary: turn.text?.summary,
    model: requests?.findLast((request) => request.thread === "main")?.model,
    ...usageOf(requests),
    recordIds: recordIdsOf(turn.facts),
    text: turn.text?.body,
    detail: turn.skill,
  };
}

function queuedSpan({ id, at, type, text, facts }: PlacedPrompt, turn: Turn): StoredSpan {
  return {
    id,
    kind: "queued",
    turnId: turn.id,
    startMs: Math.max(at, turn.at),
    durationMs: 0,
    status: "ok",
    name: type,
    summary: text?.summary,
    recordIds: recordIdsOf(facts),
    text: text?.body,
  };
}

/** A segment's timeline, in time order. */
export function spansOf(
  merged: MergedFacts,
  ledger: Ledger,
  unitemised: RequestRow[],
  blocks: BlockRow[],
  progress: Progress,
  live: boolean,
): StoredSpan[] {
  const billed = [...ledger.requests];
  const byRun = groupBy(billed, ([response]) => parentOf(merged, response));
  const announcedFacts = new Map(merged.announcements.map(({ row, facts }) => [row, facts]));
  const reported = [
    ...ledger.switches.map((row) => switchSpan(row, announcedFacts.get(row) ?? [], merged)),
    ...billed.map(([response, request]) => responseSpan(response, request, merged)),
    ...merged.calls.map((call) => callSpan(call, merged, progress)),
    ...[...merged.agents.values()].flatMap((agent) =>
      agent.runs.map((run) =>
        agentSpan(
          agent,
          run,
          byRun.get(run.spanId)?.map(([, request]) => request),
          progress,
        ),
      ),
    ),
    ...merged.turns.list.flatMap((turn) => turn.absorbed.map((prompt) => queuedSpan(prompt, turn))),
    ...merged.compactions.map((compaction) => compactionSpan(compaction, merged, live)),
    ...merged.hookRuns.filter(isEventful).map((run) => hookSpan(run, merged)),
    ...eventSpans(merged),
    ...unitemised.map((request) => unitemisedSpan(request, merged)),
  ];
  const rows = withAdvice(withDeferrals(reported, merged), merged);
  const rewound = rewoundTurns(merged);

  const requestById = new Map([...ledger.requests.values(), ...unitemised].map((request) => [request.spanId, request]));
  const rowsByTurn = groupBy(rows, (span) => span.turnId);
  const heads = merged.turns.list.map((turn) => {
    const own = rowsByTurn.get(turn.id) ?? [];
    const head = turnSpan(
      turn,
      own,
      own.flatMap((span) => requestById.get(span.id) ?? []),
      progress,
    );
    return rewound.has(turn) ? { ...head, rewound: true as const } : head;
  });
  return withBlocks([...heads, ...rows], blocks, merged).sort((a, b) => a.startMs - b.startMs);
}
