import { groupBy } from "@/lib/common/lists";
import type { Carry } from "@/lib/derive/carry";
import { inOrder } from "@/lib/derive/facts";
import type { Fact } from "@/lib/model/fact";
import { type Queryable, sql } from "@/lib/server/db";
import { unpackJson } from "@/lib/server/store/codec";
import type { Backlog } from "./backlog";
import { type FactsChunk, factsIn } from "./chunk-facts";
import { checksumsOf, holdsAny } from "./join-keys";

/** The part of a session that is derived again: every fact from the start of one segment on. */
export interface Window {
  backlog: Backlog;
  firstSegment: number;
  /** In order. */
  facts: Fact[];
  /** Those that have not been projected before; in a rebuild, all. */
  newFacts: Fact[];
}

type Opening = Pick<Window, "backlog" | "firstSegment">;

const startOf = ({ backlog, firstSegment }: Opening): Date =>
  (firstSegment > 0 && backlog.segments[firstSegment]?.startAt) || new Date(0);

async function windowOf(opening: Opening, chunks: FactsChunk[]): Promise<Window> {
  const { pendingIds, changedFrom } = opening.backlog;
  const decoded = await Promise.all(chunks.map(async (chunk) => ({ id: chunk.id, facts: await factsIn(chunk) })));
  const startMs = startOf(opening).getTime();
  return {
    ...opening,
    facts: inOrder(decoded.flatMap(({ facts }) => facts.filter((fact) => fact.at >= startMs))),
    newFacts: decoded.flatMap(({ id, facts }) => (changedFrom === null || pendingIds.has(id) ? facts : [])),
  };
}

async function load(db: Queryable, openings: Opening[]): Promise<Window[]> {
  const wanted = openings.map(
    (opening) => sql`(session_id = ${opening.backlog.sessionId} AND last_at >= ${startOf(opening)})`,
  );
  const chunks = await db.query<FactsChunk>(sql`
    SELECT session_id AS "sessionId", id, facts, texts FROM chunks WHERE ${sql.join(wanted, " OR ")}`);
  const chunksOf = groupBy(chunks, (chunk) => chunk.sessionId);
  return Promise.all(openings.map((opening) => windowOf(opening, chunksOf.get(opening.backlog.sessionId) ?? [])));
}

/** The same session from an earlier segment on. */
export async function widen(db: Queryable, window: Window, firstSegment: number): Promise<Window> {
  if (firstSegment >= window.firstSegment) return window;
  const [wider] = await load(db, [{ backlog: window.backlog, firstSegment }]);
  return wider ?? window;
}

/** A new fact that shares an id with an earlier segment undoes every cut since. */
function firstJoinedSegment({ backlog, firstSegment, newFacts }: Window): number {
  if (firstSegment === 0) return 0;
  const checksums = checksumsOf(newFacts);
  return backlog.segments.find(({ joinKeys }) => holdsAny(joinKeys, checksums))?.segment ?? firstSegment;
}

/** Starts in the segment that the earliest new record falls in. One at the very start of a segment may undo that cut. */
export async function loadWindows(db: Queryable, backlogs: Backlog[]): Promise<Window[]> {
  if (backlogs.length === 0) return [];
  const openings = backlogs.map((backlog) => {
    const { segments, changedFrom } = backlog;
    return {
      backlog,
      firstSegment: segments.findLast(({ startAt }) => changedFrom && startAt < changedFrom)?.segment ?? 0,
    };
  });
  const windows = await load(db, openings);
  return Promise.all(windows.map((window) => widen(db, window, firstJoinedSegment(window))));
}

export async function loadCarry(db: Queryable, sessionId: string, segment: number): Promise<Carry> {
  const [row] = await db.query<{ carry: Buffer }>(sql`
    SELECT carry FROM segments WHERE session_id = ${sessionId} AND segment = ${segment}`);
  if (!row) throw new Error(`Segment ${segment} is gone.`);
  return unpackJson(row.carry);
}
