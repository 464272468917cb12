import { inPiecesUpTo } from "@/lib/common/lists";
import { inOrder } from "@/lib/derive/facts";
import { splitSegments } from "@/lib/derive/segments";
import type { Fact } from "@/lib/model/fact";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import { decodeFacts } from "@/lib/server/store/chunk";
import { RECORDS_PER_ROUND } from "../queue/next-round";

/** Consecutive segments, each as its facts. */
export interface SegmentRun {
  pieces: Fact[][];
  /** When the next segment starts, unless these end the session. */
  nextAt?: number;
}

interface Reading {
  withTexts: boolean;
  /** When each join key is last used. Without it, a cut may part facts that belong together. */
  lastUseAt?: ReadonlyMap<string, number>;
}

/** Times that have about a round's records between them. */
async function stopsIn(db: Queryable, sessionId: string): Promise<number[]> {
  const chunks = await db.query(sql`
    SELECT ${columns("chunks", "firstAt", "recordCount")} FROM chunks WHERE session_id = ${sessionId} ORDER BY first_at`);
  const groups = [...inPiecesUpTo(RECORDS_PER_ROUND, chunks, (chunk) => chunk.recordCount)];
  return [...groups.slice(1).map(([first]) => first.firstAt.getTime()), Infinity];
}

/** By time and not by chunk, since chunks overlap and may be merged meanwhile. */
async function factsBetween(db: Queryable, sessionId: string, fromMs: number, toMs: number, { withTexts }: Reading) {
  const texts = computed<{ texts: Buffer | null }>({ texts: withTexts ? sql`texts` : sql`NULL` });
  const chunks = await db.query(sql`
    SELECT ${columns("chunks", "facts")}, ${texts} FROM chunks
    WHERE session_id = ${sessionId} AND last_at >= ${new Date(fromMs)}
      ${toMs < Infinity ? sql`AND first_at < ${new Date(toMs)}` : sql.empty}`);
  const decoded = await Promise.all(chunks.map(decodeFacts));
  return inOrder(decoded.flatMap((facts) => facts.filter(({ at }) => at >= fromMs && at < toMs)));
}

/** A whole session from its start, with only one run in memory at a time. */
export async function* segmentRuns(db: Queryable, sessionId: string, reading: Reading): AsyncGenerator<SegmentRun> {
  let open: Fact[] = [];
  let fromMs = 0;
  let enough = 0;
  for (const toMs of await stopsIn(db, sessionId)) {
    open = open.concat(await factsBetween(db, sessionId, fromMs, toMs, reading));
    fromMs = toMs;
    if (open.length < enough || toMs === Infinity) continue;
    const pieces = splitSegments(open, undefined, (key) => (reading.lastUseAt?.get(key) ?? -1) >= toMs);
    open = pieces.pop() ?? [];
    // Or a segment without end would be looked through again for every stop.
    enough = 2 * open.length;
    if (pieces.length > 0) yield { pieces, nextAt: open[0]?.at };
  }
  yield { pieces: splitSegments(open) };
}
