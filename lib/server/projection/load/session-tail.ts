import { groupBy } from "@/lib/common/lists";
import { inOrder } from "@/lib/derive/facts";
import type { SegmentState } from "@/lib/derive/segment-state";
import { joinKeysOf } from "@/lib/derive/segments";
import type { SavedVerdict } from "@/lib/derive/verdicts";
import type { Fact } from "@/lib/model/fact";
import { columns, type Queryable, type Sql, sql } from "@/lib/server/db";
import { unpackJson } from "@/lib/server/store/codec";
import { readVerdicts } from "@/lib/server/store/verdicts";
import type { PendingSession } from "../queue/pending-sessions";
import { type FactsChunk, factsIn } from "./chunk-facts";
import { checksumsOf, holdsAny, keysIn } from "./join-keys";

/** The part of a session that is derived again: every fact from the start of one segment on. */
export interface SessionTail {
  pending: PendingSession;
  firstSegment: number;
  /** In order. */
  facts: Fact[];
  /** Those that have not been projected before; in a rebuild, all. */
  newFacts: Fact[];
  verdicts: SavedVerdict[];
}

type Opening = Pick<SessionTail, "pending" | "firstSegment">;

/** The segment that the earliest new record falls in. One at the very start of a segment may undo that cut. */
export function openingOf(pending: PendingSession): Opening {
  const { segments, changedFrom } = pending;
  const firstSegment = segments.findLast(({ startAt }) => changedFrom && startAt < changedFrom)?.segment ?? 0;
  return { pending, firstSegment };
}

export const startOf = ({ pending, firstSegment }: Opening): Date =>
  (firstSegment > 0 && pending.segments[firstSegment]?.startAt) || new Date(0);

async function tailOf(opening: Opening, chunks: FactsChunk[], verdicts: SavedVerdict[]): Promise<SessionTail> {
  const { pendingIds, changedFrom } = opening.pending;
  const decoded = await Promise.all(chunks.map(async (chunk) => ({ id: chunk.id, facts: await factsIn(chunk) })));
  const startMs = startOf(opening).getTime();
  return {
    ...opening,
    verdicts,
    facts: inOrder(decoded.flatMap(({ facts }) => facts.filter((fact) => fact.at >= startMs))),
    newFacts: decoded.flatMap(({ id, facts }) => (changedFrom === null || pendingIds.has(id) ? facts : [])),
  };
}

function chunksFrom(opening: Opening): Sql {
  const { sessionId, pendingIds, isPartial } = opening.pending;
  const later = sql`SELECT id FROM pending WHERE session_id = ${sessionId} AND id <> ALL(${[...pendingIds]})`;
  const inStep = isPartial ? sql`AND id NOT IN (${later})` : sql.empty;
  return sql`(session_id = ${sessionId} AND last_at >= ${startOf(opening)} ${inStep})`;
}

async function load(db: Queryable, openings: Opening[], begunBefore?: Date): Promise<SessionTail[]> {
  const chunks = await db.query(sql`
    SELECT ${columns("chunks", "sessionId", "id", "facts", "texts")} FROM chunks
    WHERE (${sql.join(openings.map(chunksFrom), " OR ")}) ${begunBefore ? sql`AND first_at < ${begunBefore}` : sql.empty}`);
  const chunksOf = groupBy(chunks, (chunk) => chunk.sessionId);
  const starts = openings.map((opening) => ({ sessionId: opening.pending.sessionId, from: startOf(opening) }));
  const verdictsOf = await readVerdicts(db, starts);
  return Promise.all(
    openings.map((opening) => {
      const { sessionId } = opening.pending;
      return tailOf(opening, chunksOf.get(sessionId) ?? [], verdictsOf.get(sessionId) ?? []);
    }),
  );
}

/** The same session from an earlier segment on. */
export async function widen(db: Queryable, tail: SessionTail, firstSegment: number): Promise<SessionTail> {
  if (firstSegment >= tail.firstSegment) return tail;
  const [wider] = await load(db, [{ pending: tail.pending, firstSegment }]);
  return wider ?? tail;
}

/** A new fact that shares an id with an earlier segment undoes every cut since. */
async function firstJoinedSegment(db: Queryable, { pending, firstSegment, newFacts }: SessionTail): Promise<number> {
  if (firstSegment === 0) return 0;
  const keys = keysIn(newFacts);
  const checksums = checksumsOf(keys);
  for (const { segment, joinKeys } of pending.segments.slice(0, firstSegment)) {
    if (!holdsAny(joinKeys, checksums)) continue;
    const next = startOf({ pending, firstSegment: segment + 1 });
    const [suspect] = await load(db, [{ pending, firstSegment: segment }], next);
    if (suspect?.facts.some((fact) => fact.at < next.getTime() && joinKeysOf(fact).some((key) => keys.has(key))))
      return segment;
  }
  return firstSegment;
}

export async function loadTails(db: Queryable, batch: PendingSession[]): Promise<SessionTail[]> {
  if (batch.length === 0) return [];
  const tails = await load(db, batch.map(openingOf));
  return Promise.all(tails.map(async (tail) => widen(db, tail, await firstJoinedSegment(db, tail))));
}

export async function loadEndState(db: Queryable, sessionId: string, segment: number): Promise<SegmentState> {
  const [row] = await db.query(sql`
    SELECT ${columns("segments", "endState")} FROM segments WHERE session_id = ${sessionId} AND segment = ${segment}`);
  if (!row) throw new Error(`Segment ${segment} is gone.`);
  return unpackJson(row.endState);
}
