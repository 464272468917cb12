import { byTime, latestAt } from "@/lib/common/lists";
import type { ContextTrace } from "@/lib/model/context";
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
import { gitOperationsOf, withPullRequests } from "./changes/git-operations";
import { contextOf } from "./context";
import { trackCredential } from "./cost/credential";
import { ledgerOf } from "./cost/ledger";
import { unitemisedOf } from "./cost/unitemised";
import { usageBucketsOf } from "./cost/usage-buckets";
import { type EnvironmentAt, trackEnvironment } from "./environment";
import { mergeFacts } from "./merge";
import type { SegmentState } from "./segment-state";
import { inventoryOf } from "./session/inventory";
import { summarise } from "./session/summary";
import { progressOf } from "./timeline/progress";
import { spansOf } from "./timeline/spans";
import { toolCallRowsOf } from "./timeline/tool-call-rows";
import { NONE_SAVED, type Verdicts } from "./verdicts";

/** Raise this with any change to what derive yields: stored sessions are then derived again in the background. */
export const DERIVE_VERSION = 6;

export interface DerivedSegment {
  spans: StoredSpan[];
  rows: SegmentRows;
  contextTraces: ContextTrace[];
  /** What has come so far of the blocks that the segments before still followed. */
  earlierBlocks: BlockOutcome[];
  environmentAt: EnvironmentAt;
  endState: SegmentState;
}

/** Pure: the rows of one segment, from its time-ordered facts and the state in which the one before it ended. */
export function deriveSegment(
  facts: readonly Fact[],
  before: SegmentState,
  prices: PriceBook,
  isLast: boolean,
  verdicts: Verdicts = NONE_SAVED,
): DerivedSegment {
  const environmentAt = trackEnvironment(facts, before.environment);
  const merged = mergeFacts(facts, prices, policiesOf(environmentAt), verdicts);
  const progress = progressOf(merged, before.summary.state === "ended", isLast);
  const ledger = ledgerOf(merged, before.main);
  const rest = unitemisedOf(merged, before.reconciliation);
  const requests = [...ledger.requests.values(), ...rest.rows].sort(byTime);
  const credentialAt = trackCredential(merged.facts.row, before.summary.credential);
  for (const request of requests) request.credential = credentialAt(request.at);
  const mainRequests = requests.filter((request) => request.thread === "main");
  const aftermaths = aftermathsOf(merged, progress, before.followed);
  const blocks = explainedBlocks(merged, aftermaths.own).map((block) => ({
    ...block,
    toolUseId: block.toolUseId && reportedId(block.toolUseId),
    model: latestAt(mainRequests, block.at)?.model ?? (before.main.model && prices.nameOf(before.main.model)),
    permissionMode: environmentAt(block.at).permissionMode,
  }));
  const spans = spansOf(merged, ledger, rest.rows, blocks, progress, isLast && !progress.ended);
  const context = contextOf(merged, ledger, spans, environmentAt, before.context);
  const rows: SegmentRows = {
    requests,
    usageBuckets: usageBucketsOf(requests, environmentAt),
    contextBuckets: context.buckets,
    switches: ledger.switches,
    blocks,
    toolCalls: toolCallRowsOf(spans, merged.calls),
    gitOperations: gitOperationsOf(merged, progress, environmentAt, before.pullRequests),
    approvals: approvalsOf(merged),
    hookRuns: hookRowsOf(merged, blocks),
    snapshots: snapshotsOf(merged),
    limitHits: merged.facts.stop.flatMap(({ at, limit }) => (limit ? { at, ...limit } : [])),
  };
  const reconciled = merged.facts.totals.length > 0 && rest.reconciliation.accounted !== null;
  const summary = summarise(before.summary, { merged, rows, spans, progress, reconciled });
  const endState = {
    environment: environmentAt(Infinity),
    main: ledger.state,
    context: context.state,
    reconciliation: rest.reconciliation,
    summary,
    followed: aftermaths.followed,
    inventory: inventoryOf(merged.facts, before.inventory ?? {}, before.environment.settings),
    pullRequests: withPullRequests(before.pullRequests, facts),
  };
  return { spans, rows, contextTraces: context.traces, earlierBlocks: aftermaths.earlier, environmentAt, endState };
}
