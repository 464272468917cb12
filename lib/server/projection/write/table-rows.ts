import { foldedLines } from "@/lib/common/text-match";
import type { SegmentState } from "@/lib/derive/segment-state";
import { isFork } from "@/lib/derive/session/forks";
import { failedMcpServersOf } from "@/lib/derive/session/inventory";
import type { Row } from "@/lib/model/rows";
import type { NewRow } from "@/lib/server/db";
import { checkedRows, storableJson } from "@/lib/server/db/rows";
import { searchRow } from "@/lib/server/reads/search/search-row";
import { compress, packJson } from "@/lib/server/store/codec";
import type { SegmentTable } from "@/lib/server/store/purge";
import type { ProjectedSegment } from "../derive-segments";
import { checksumsOf, encodeChecksums, keysIn } from "../load/join-keys";
import type { SessionInputs } from "../load/session-inputs";
import type { PendingSession } from "../queue/pending-sessions";
import type { SessionOutcome } from "./block-outcomes";

export type TableRows = { [Table in SegmentTable]: NewRow<Table>[] } & { earlierBlocks: SessionOutcome[] };

interface SegmentKey {
  sessionId: string;
  segment: number;
  personId: string;
  project?: string;
}

export async function segmentRows(key: SegmentKey, projected: ProjectedSegment, emptyAt: number): Promise<TableRows> {
  const { facts, spans, contextTraces, rows, endState, environmentAt, isLast } = projected;
  const keyed = <Own extends Row>(own: Own[]) =>
    // In Node 20 an object that opens with a spread and then grows takes fifty times as long to make.
    own.map((row, position) => ({ position, branch: environmentAt(row.at).branch, ...key, ...row }));
  // Spans are joined with rows by their ids, so both must hold them in the same form.
  const [packedState, packedSpans, packedContext] = await Promise.all([
    packJson(endState),
    compress(Buffer.from(storableJson(spans))),
    contextTraces.length > 0 ? compress(Buffer.from(storableJson(contextTraces))) : undefined,
  ]);
  const segment = {
    sessionId: key.sessionId,
    segment: key.segment,
    startAt: facts[0]?.at ?? emptyAt,
    endAt: facts.at(-1)?.at ?? emptyAt,
    spanCount: spans.length,
    endState: packedState,
    joinKeys: encodeChecksums(checksumsOf(keysIn(facts))),
    spans: packedSpans,
    context: packedContext,
  };
  return checkedRows({
    earlierBlocks: projected.earlierBlocks.map((outcome) => ({ sessionId: key.sessionId, ...outcome })),
    segments: [segment],
    requests: keyed(rows.requests),
    usage_buckets: keyed(rows.usageBuckets),
    context_buckets: keyed(rows.contextBuckets),
    switches: keyed(rows.switches),
    blocks: keyed(
      rows.blocks.map((b) => ({ folded: foldedLines([b.tool, b.summary, b.reason, b.rule, b.hook]), ...b })),
    ),
    tool_calls: keyed(rows.toolCalls),
    git_operations: keyed(rows.gitOperations),
    approvals: keyed(rows.approvals),
    hook_runs: keyed(rows.hookRuns),
    snapshots: keyed(rows.snapshots),
    limit_hits: keyed(rows.limitHits),
    search_segments: [
      searchRow({ sessionId: key.sessionId, segment: key.segment, endAt: segment.endAt, isLast, spans }),
    ],
  });
}

const dateOrNull = (atMs: number | undefined) => (atMs === undefined ? null : new Date(atMs));

/** `emptyAt` dates a fork that has done nothing of its own yet. */
export function sessionRow(
  { sessionId, personId }: PendingSession,
  inputs: SessionInputs,
  endState: SegmentState,
  emptyAt: number,
) {
  const {
    counts,
    tokens,
    title,
    wait,
    reportedTeams = [],
    startedAt = emptyAt,
    lastAt = emptyAt,
    ...figures
  } = endState.summary;
  const { branch, machine, user: osUser, version: clientVersion } = endState.environment;
  const { project, forkCopies, state } = inputs;
  const { inventory = {} } = endState;
  return {
    sessionId,
    personId,
    project,
    branch,
    machine,
    osUser,
    clientVersion,
    startedAt,
    lastAt,
    ...figures,
    ...counts,
    ...tokens,
    copiedThrough: dateOrNull(figures.copiedThrough),
    bypassedAt: dateOrNull(figures.bypassedAt),
    teams: reportedTeams.map(({ team }) => team ?? ""),
    teamChanges: reportedTeams.slice(1).map(({ at }) => new Date(at)),
    waitingSince: dateOrNull(wait?.since),
    waitingTool: wait?.tool,
    waitingSpanId: wait?.spanId,
    hooksNotLoaded: inventory.latest?.notLoaded,
    hooksEverNotLoaded: inventory.everNotLoaded,
    failedMcpServers: failedMcpServersOf(inventory, endState.environment.settings?.mcpServers),
    title: title?.text,
    cwd: state.origin.cwd?.value,
    parentId: forkCopies.parentId,
    isFork: isFork(forkCopies),
    projectionState: state,
  };
}
