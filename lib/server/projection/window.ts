import { groupBy } from "@/lib/common/lists";
import type { Carry } from "@/lib/derive/carry";
import { inOrder } from "@/lib/derive/facts";
import { joinKeysOf } from "@/lib/derive/segments";
import type { SavedVerdict } from "@/lib/derive/verdicts";
import type { Fact } from "@/lib/model/fact";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import { unpackJson } from "@/lib/server/store/codec";
import { readVerdicts } from "@/lib/server/store/verdicts";
import type { Backlog } from "./backlog";
import { type FactsChunk, factsIn } from "./chunk-facts";
import { checksumsOf, holdsAny, keysIn } from "./join-keys";

/** The part of a session that is derived again: every fact from the start of one segment on. */
export interface Window {
  backlog: Backlog;
  firstSegment: number;
  /** In order. */
  facts: Fact[];
  /** Those that have not been projected before; in a rebuild, all. */
  newFacts: Fact[];
  verdicts: SavedVerdict[];
}

type Opening = Pick<Window, "backlog" | "firstSegment">;

/** The segment that the earliest new record falls in. One at the very start of a segment may undo that cut. */
export function openingOf(backlog: Backlog): Opening {
  const { segments, changedFrom } = backlog;
  const firstSegment = segments.findLast(({ startAt }) => changedFrom && startAt < changedFrom)?.segment ?? 0;
  return { backlog, firstSegment };
}

export const startOf = ({ backlog, firstSegment }: Opening): Date =>
  (firstSegment > 0 && backlog.segments[firstSegment]?.startAt) || new Date(0);

async function windowOf(opening: Opening, chunks: FactsChunk[], verdicts: SavedVerdict[]): Promise<Window> {
  const { pendingIds, changedFrom } = opening.backlog;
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
  const { sessionId, pendingIds, isPortion } = opening.backlog;
  const later = sql`SELECT id FROM pending WHERE session_id = ${sessionId} AND id <> ALL(${[...pendingIds]})`;
  const inPortion = isPortion ? sql`AND id NOT IN (${later})` : sql.empty;
  return sql`(session_id = ${sessionId} AND last_at >= ${startOf(opening)} ${inPortion})`;
}

async function load(db: Queryable, openings: Opening[], begunBefore?: Date): Promise<Window[]> {
  const chunks = await db.query<FactsChunk>(sql`
    SELECT session_id AS "sessionId", id, facts, texts FROM chunks
    WHERE (${sql.join(openings.map(chunksFrom), " OR ")}) ${begunBefore ? sql`AND first_at < ${begunBefore}` : sql.empty}`);
  const chunksOf = groupBy(chunks, (chunk) => chunk.sessionId);
  const starts = openings.map((opening) => ({ sessionId: opening.backlog.sessionId, from: startOf(opening) }));
  const verdictsOf = await readVerdicts(db, starts);
  return Promise.all(
    openings.map((opening) => {
      const { sessionId } = opening.backlog;
      return windowOf(opening, chunksOf.get(sessionId) ?? [], verdictsOf.get(sessionId) ?? []);
    }),
  );
}

/** The same session from an earlier segment on. */
export async function widen(db: Queryable, window: Window, firstSegment: number): Promise<Window> {
  if (firstSegment >= window.firstSegment) return window;
  const [wider] = await load(db, [{ backlog: window.backlog, firstSegment }]);
  return wider ?? window;
}

/** A new fact that shares an id with an earlier segment undoes every cut since. */
async function firstJoinedSegment(db: Queryable, { backlog, firstSegment, newFacts }: Window): Promise<number> {
  if (firstSegment === 0) return 0;
  const keys = keysIn(newFacts);
  const checksums = checksumsOf(keys);
  for (const { segment, joinKeys } of backlog.segments.slice(0, firstSegment)) {
    if (!holdsAny(joinKeys, checksums)) continue;
    const next = startOf({ backlog, firstSegment: segment + 1 });
    const [suspect] = await load(db, [{ backlog, firstSegment: segment }], next);
    if (suspect?.facts.some((fact) => fact.at < next.getTime() && joinKeysOf(fact).some((key) => keys.has(key))))
      return segment;
  }
  return firstSegment;
}

export async function loadWindows(db: Queryable, backlogs: Backlog[]): Promise<Window[]> {
  if (backlogs.length === 0) return [];
  const windows = await load(db, backlogs.map(openingOf));
  return Promise.all(windows.map(async (window) => widen(db, window, await firstJoinedSegment(db, window))));
}

export async function loadCarry(db: Queryable, sessionId: string, segment: number): Promise<Carry> {
  const [row] = await db.query<{ carry: Buffer }>(sql`
    SELECT carry FROM segments WHERE session_id = ${sessionId} AND segment = ${segment}`);
  if (!row) throw new Error(`Segment ${segment} is gone.`);
  return unpackJson(row.carry);
}
