import type { Carry } from "@/lib/derive/carry";
import { isFork } from "@/lib/derive/session/lineage";
import type { Row } from "@/lib/model/rows";
import { storableJson } from "@/lib/server/db/rows";
import { searchRow } from "@/lib/server/reads/search/search-row";
import { compress, packJson } from "@/lib/server/store/codec";
import type { SegmentTable } from "@/lib/server/store/purge";
import type { Backlog } from "./backlog";
import type { SessionOutcome } from "./block-outcomes";
import type { ProjectedSegment } from "./derive-window";
import { checksumsOf, encodeChecksums, keysIn } from "./join-keys";
import type { Premises } from "./premises";

export type TableRows = Record<SegmentTable, object[]> & { earlierBlocks: SessionOutcome[] };

interface SegmentKey {
  sessionId: string;
  segment: number;
  personId: string;
  project?: string;
}

export async function segmentRows(key: SegmentKey, projected: ProjectedSegment, emptyAt: number): Promise<TableRows> {
  const { facts, spans, rows, carry, surroundingsAt, isLast } = projected;
  const keyed = (own: Row[]) =>
    // In Node 20 an object that opens with a spread and then grows takes fifty times as long to make.
    own.map((row, position) => ({ position, branch: surroundingsAt(row.at).branch, ...key, ...row }));
  // Spans are joined with rows by their ids, so both must hold them in the same form.
  const [packedCarry, packedSpans] = await Promise.all([packJson(carry), compress(Buffer.from(storableJson(spans)))]);
  const segment = {
    sessionId: key.sessionId,
    segment: key.segment,
    startAt: facts[0]?.at ?? emptyAt,
    endAt: facts.at(-1)?.at ?? emptyAt,
    spanCount: spans.length,
    carry: packedCarry,
    joinKeys: encodeChecksums(checksumsOf(keysIn(facts))),
    spans: packedSpans,
  };
  return {
    earlierBlocks: projected.earlierBlocks.map((outcome) => ({ sessionId: key.sessionId, ...outcome })),
    segments: [segment],
    requests: keyed(rows.requests),
    usage_buckets: keyed(rows.usageBuckets),
    switches: keyed(rows.switches),
    blocks: keyed(rows.blocks),
    tool_buckets: keyed(rows.toolBuckets),
    approvals: keyed(rows.approvals),
    hook_runs: keyed(rows.hookRuns),
    snapshots: keyed(rows.snapshots),
    search_segments: [
      searchRow({
        sessionId: key.sessionId,
        segment: key.segment,
        at: segment.endAt,
        isLast,
        title: carry.summary.title?.text,
        spans,
      }),
    ],
  };
}

/** `emptyAt` dates a fork that has done nothing of its own yet. */
export function sessionRow({ sessionId, personId }: Backlog, premises: Premises, carry: Carry, emptyAt: number) {
  const { counts, tokens, title, startedAt = emptyAt, lastAt = emptyAt, ...figures } = carry.summary;
  const { branch, machine, user: osUser, version: clientVersion } = carry.surroundings;
  const { project, inheritance, memory } = premises;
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
    title: title?.text,
    cwd: memory.basis.cwd?.value,
    parentId: inheritance.parentId,
    isFork: isFork(inheritance),
    basis: memory,
  };
}
