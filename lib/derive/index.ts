import { byTime, latestAt } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import type { BlockOutcome } from "@/lib/model/lead";
import { reportedId } from "@/lib/model/repeated-id";
import type { SegmentRows } from "@/lib/model/rows";
import type { StoredSpan } from "@/lib/model/span";
import type { PriceBook } from "@/lib/pricing";
import { aftermathsOf } from "./blocks/aftermath";
import { approvalsOf } from "./blocks/approvals";
import { explainedBlocks } from "./blocks/explain";
import { hookRowsOf } from "./blocks/hook-rows";
import { policiesOf } from "./blocks/policy";
import { snapshotsOf } from "./blocks/snapshots";
import type { Carry } from "./carry";
import { ledgerOf } from "./cost/ledger";
import { unitemisedOf } from "./cost/unitemised";
import { usageBucketsOf } from "./cost/usage-buckets";
import { summarise } from "./session/summary";
import { storyOf } from "./story";
import { type SurroundingsAt, trackSurroundings } from "./surroundings";
import { progressOf } from "./timeline/progress";
import { spansOf } from "./timeline/spans";
import { toolBucketsOf } from "./timeline/tool-buckets";
import { NONE_SAVED, type Verdicts } from "./verdicts";

/** Raise this with any change to what derive yields: stored sessions are then derived again in the background. */
export const DERIVE_VERSION = 5;

export interface DerivedSegment {
  spans: StoredSpan[];
  rows: SegmentRows;
  /** What has come so far of the blocks that the segments before still followed. */
  earlierBlocks: BlockOutcome[];
  surroundingsAt: SurroundingsAt;
  carry: Carry;
}

/** Pure: the rows of one segment, from its time-ordered facts and what the segments before it carry over. */
export function deriveSegment(
  facts: readonly Fact[],
  before: Carry,
  prices: PriceBook,
  isLast: boolean,
  verdicts: Verdicts = NONE_SAVED,
): DerivedSegment {
  const surroundingsAt = trackSurroundings(facts, before.surroundings);
  const story = storyOf(facts, prices, policiesOf(surroundingsAt), verdicts);
  const progress = progressOf(story, before.summary.state === "ended", isLast);
  const ledger = ledgerOf(story, before.main);
  const rest = unitemisedOf(story, before.books);
  const requests = [...ledger.requests.values(), ...rest.rows].sort(byTime);
  const mainRequests = requests.filter((request) => request.thread === "main");
  const aftermaths = aftermathsOf(story, progress, before.followed);
  const blocks = explainedBlocks(story, aftermaths.own).map((block) => ({
    ...block,
    toolUseId: block.toolUseId && reportedId(block.toolUseId),
    model: latestAt(mainRequests, block.at)?.model ?? (before.main.model && prices.nameOf(before.main.model)),
    permissionMode: surroundingsAt(block.at).permissionMode,
  }));
  const spans = spansOf(story, ledger, rest.rows, blocks, progress, isLast && !progress.ended);
  const rows: SegmentRows = {
    requests,
    usageBuckets: usageBucketsOf(requests, surroundingsAt),
    switches: ledger.switches,
    blocks,
    toolBuckets: toolBucketsOf(spans, surroundingsAt),
    approvals: approvalsOf(story),
    hookRuns: hookRowsOf(story, blocks),
    snapshots: snapshotsOf(story),
  };
  const reconciled = story.facts.totals.length > 0 && rest.books.accounted !== null;
  const summary = summarise(before.summary, { story, rows, spans, progress, reconciled });
  const carry = {
    surroundings: surroundingsAt(Infinity),
    main: ledger.state,
    books: rest.books,
    summary,
    followed: aftermaths.followed,
  };
  return { spans, rows, earlierBlocks: aftermaths.earlier, surroundingsAt, carry };
}
