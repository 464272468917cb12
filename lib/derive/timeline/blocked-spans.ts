import { byTime, groupBy } from "@/lib/common/lists";
import type { BlockRow } from "@/lib/model/rows";
import type { StoredSpan } from "@/lib/model/span";
import { NEXT_STOP } from "../blocks/refusals";
import { causeOf } from "../correlate";
import type { MergedFacts } from "../merge";
import { blockSpan } from "./mark-spans";

/** The record of a run that blocked often lacks the hook's command, which the block has from elsewhere. */
function nameBlockingRuns(spans: StoredSpan[], blocks: BlockRow[]): void {
  const blockByRecord = new Map(blocks.flatMap((block) => block.evidence.map(({ recordId }) => [recordId, block])));
  for (const span of spans) {
    if (span.hookOutcome !== "blocked" || span.summary !== undefined) continue;
    const block = span.recordIds.map((id) => blockByRecord.get(id)).find(Boolean);
    span.summary = (block?.hook ?? block?.reason ?? span.text)?.slice(0, 160);
  }
}

/** The Stop event that each blocked stop of the main thread answers. */
function blockedStops(spans: StoredSpan[], blocks: BlockRow[]): Map<BlockRow, StoredSpan> {
  const stops = spans
    .filter(({ kind, name }) => kind === "event" && name === "Stop")
    .map((span) => ({ at: span.startMs, span }));
  const stopsByTurn = groupBy(stops.sort(byTime), ({ span }) => span.turnId);
  const found = new Map<BlockRow, StoredSpan>();
  for (const block of blocks) {
    if (block.kind !== "stop" || block.event === "SubagentStop") continue;
    const stop = causeOf(stopsByTurn.get(block.turnId ?? "") ?? [], block.at);
    if (stop) found.set(block, stop.span);
  }
  return found;
}

/** A stop that was blocked did not happen. Its event stays only where it is the sole trace of the reply. */
function withoutStops(spans: StoredSpan[], stops: StoredSpan[], { verdicts }: MergedFacts): StoredSpan[] {
  const replied = new Set(spans.filter((span) => span.kind === "response" && span.summary).map((span) => span.turnId));
  const holdsReply = ({ id, startMs, summary, turnId }: StoredSpan) =>
    verdicts.of(`reply ${id}`, startMs, () => (summary ? { alone: !replied.has(turnId) } : undefined))?.alone;
  const gone = new Set(stops.filter((stop) => !holdsReply(stop)));
  return spans.filter((span) => !gone.has(span));
}

/** Puts each block on one row: that of what it blocked, else of the hook that ran, else a row of its own. */
export function withBlocks(spans: StoredSpan[], blocks: BlockRow[], merged: MergedFacts): StoredSpan[] {
  if (blocks.length === 0) return spans;
  nameBlockingRuns(spans, blocks);
  const stops = blockedStops(spans, blocks);
  const spanById = new Map(spans.map((span) => [span.id, span]));
  const added: StoredSpan[] = [];
  for (const block of blocks) {
    const span = spanById.get(block.spanId) ?? blockSpan(block, merged);
    if (!spanById.has(span.id)) added.push(span);
    span.status = "blocked";
    span.blockId = block.id;
    span.blockedBy = block.by;
    span.text = [...new Set([span.text, block.reason])].filter(Boolean).join("\n") || undefined;
    // The next stop proves the block, but its reply was written afterwards.
    const evidence = block.evidence.filter(({ marker }) => marker !== NEXT_STOP).map(({ recordId }) => recordId);
    span.recordIds = [...new Set([...span.recordIds, ...evidence, ...(stops.get(block)?.recordIds ?? [])])];
  }
  return [...withoutStops(spans, [...stops.values()], merged), ...added];
}
