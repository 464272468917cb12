import { countUntil, firstOf, type Some, type Timed } from "@/lib/common/lists";
import type { BlockKind, Evidence } from "@/lib/model/block";
import type { BlockRow } from "@/lib/model/rows";
import { causeOf, correlate } from "../correlate";
import type { Turns } from "../timeline/turns";
import type { Refusal } from "./refusals";
import { evidenceOf } from "./tool-blocks";

/** A switch or compaction that was announced and never completed. */
export interface Attempt {
  id: string;
  at: number;
  kind: BlockKind;
  event: string;
  summary: string;
  /** Set where the silence alone shows a block. */
  abandoned?: Evidence;
}

const SAME_REFUSAL_MS = 10 * 60_000;

function blockOf(refusals: Refusal[], base: Pick<BlockRow, "id" | "at" | "spanId" | "turnId" | "kind">): BlockRow {
  // The person has the last word: a hook may have asked them.
  const decisive = refusals.find((refusal) => refusal.by === "user") ?? refusals[0];
  // Each channel words the same reasons its own way, so only one is quoted.
  const quoted = (refusals.find(({ channel }) => channel === "transcript") ?? refusals[0])?.channel;
  const reasons = new Set(refusals.flatMap(({ channel, reason }) => (channel === quoted && reason ? [reason] : [])));
  return {
    ...base,
    event: firstOf(refusals, (refusal) => refusal.event),
    by: decisive?.by ?? "unknown",
    inferred: refusals.length === 0,
    outage: false,
    reason: [...reasons].join("\n") || firstOf(refusals, (refusal) => refusal.reason),
    hook: firstOf(refusals, (refusal) => refusal.hook),
    evidence: refusals.map((refusal) => evidenceOf(refusal.fact, refusal.marker)),
  };
}

function attemptBlock(attempt: Attempt, refusals: Refusal[], turns: Turns): BlockRow[] {
  if (refusals.length === 0 && !attempt.abandoned) return [];
  const { id, at, kind, event, summary, abandoned } = attempt;
  const block = blockOf(refusals, { id, at, kind, spanId: id, turnId: turns.of(attempt)?.id });
  return [{ ...block, event, summary, evidence: abandoned ? [...block.evidence, abandoned] : block.evidence }];
}

/** `work` holds the moments at which the model answered, which separate one blocked stop from the next. */
function looseBlocks(refusals: Refusal[], turns: Turns, work: readonly Timed[]): BlockRow[] {
  const turnOf = (refusal: Refusal) => turns.of({ at: refusal.at, promptId: refusal.fact.promptId });
  const promptOf = (refusal: Refusal) => turns.promptOf({ at: refusal.at, promptId: refusal.fact.promptId });
  const same = (group: Some<Refusal>, refusal: Refusal): boolean => {
    const [first] = group;
    if (first.kind !== refusal.kind || refusal.at - first.at > SAME_REFUSAL_MS) return false;
    if (first.kind === "other" && first.event !== refusal.event) return false;
    // OTLP does not say which agent it speaks of.
    const knowsAgents = [...group, refusal].every(({ fact }) => fact.source !== "otlp");
    if (knowsAgents && first.fact.agentId !== refusal.fact.agentId) return false;
    if (first.kind === "prompt" && promptOf(first) !== promptOf(refusal)) return false;
    if (first.kind === "stop" && turnOf(first) !== turnOf(refusal)) return false;
    const sameChannel = group.find((other) => other.channel === refusal.channel);
    if (!sameChannel || first.kind === "prompt") return true;
    // Several hooks can block one stop, each with a row of its own.
    const rowPerHook = first.kind === "stop" && refusal.fact.source === "transcript";
    return rowPerHook && countUntil(work, sameChannel.at) === countUntil(work, refusal.at);
  };
  return correlate(refusals, same).map((group) => {
    const [{ at, kind, fact }] = group;
    const turn = turnOf(group[0]);
    const id = `block-${kind}-${fact.recordId}`;
    const blockedPrompt = kind === "prompt" ? promptOf(group[0]) : undefined;
    const spanId = blockedPrompt?.id ?? firstOf(group, (refusal) => refusal.runId) ?? id;
    const block = blockOf(group, { id, at, kind, spanId, turnId: turn?.id });
    return { ...block, summary: blockedPrompt?.text?.summary };
  });
}

/** Blocked prompts, stops, switches, compactions and the rest: one block each, however many sources report it. */
export function actionBlocksOf(
  refusals: Refusal[],
  attempts: Attempt[],
  turns: Turns,
  work: readonly Timed[],
): BlockRow[] {
  const explained = new Map(attempts.map((attempt): [Attempt, Refusal[]] => [attempt, []]));
  const loose: Refusal[] = [];
  for (const refusal of refusals) {
    const attempt = causeOf(
      attempts,
      refusal.at,
      (candidate) =>
        candidate.kind === refusal.kind &&
        refusal.at - candidate.at <= SAME_REFUSAL_MS &&
        (refusal.channel === "run" || !explained.get(candidate)?.some((other) => other.channel === refusal.channel)),
    );
    if (attempt) explained.get(attempt)?.push(refusal);
    else loose.push(refusal);
  }
  // Closing the model picker also says "Kept model", with no switch to block.
  const blocking = loose.filter((refusal) => refusal.by !== "user");
  return [
    ...Array.from(explained).flatMap(([attempt, own]) => attemptBlock(attempt, own, turns)),
    ...looseBlocks(blocking, turns, work),
  ];
}
