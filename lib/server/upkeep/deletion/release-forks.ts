import { type SharedIds, sharedIdsOf } from "@/lib/derive/session/forks";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { loadTranscriptIds } from "@/lib/server/projection/load/related-sessions";
import { decodeFacts } from "@/lib/server/store/chunk";
import { removeContent } from "../retention/expire-content";

async function descendantsOf(tx: Queryable, sessionId: string): Promise<string[]> {
  const [own] = await tx.query(sql`
    SELECT ${columns("sessions", "projectionState AS state")} FROM sessions WHERE session_id = ${sessionId}`);
  if (!own?.state.relatedIds.length) return [];
  const related = await tx.query(sql`
    SELECT ${columns("sessions", "sessionId AS id", "parentId")} FROM sessions WHERE session_id = ANY(${own.state.relatedIds})`);
  const found = new Set([sessionId]);
  for (const ancestor of found) for (const { id, parentId } of related) if (parentId === ancestor) found.add(id);
  return [...found].slice(1);
}

/** An id is stored with the time of its first row, and later rows can have it too. */
async function lastCopyAt(
  tx: Queryable,
  forkId: string,
  { shared, partedAt = Infinity }: SharedIds,
): Promise<Date | null> {
  let last = shared.at(-1)?.at;
  if (last === undefined) return null;
  const ids = new Set<string | undefined>(shared.map(({ id }) => id));
  const chunks = await tx.query(sql`
    SELECT ${columns("chunks", "facts")} FROM chunks WHERE session_id = ${forkId} AND last_at > ${new Date(last)}
      ${partedAt < Infinity ? sql`AND first_at < ${new Date(partedAt)}` : sql.empty}`);
  for (const { facts } of chunks) {
    for (const { at, transcriptId } of await decodeFacts({ facts, texts: null }))
      if (at > last && at < partedAt && ids.has(transcriptId)) last = at;
  }
  return new Date(last);
}

/**
 * A fork opens with copies of its parent's rows. Before the parent goes, the copies lose their content, and the fork
 * notes where they end: otherwise it would show and count them as its own once no other session holds them.
 */
export async function releaseForks(tx: Queryable, parentId: string): Promise<void> {
  const forkIds = await descendantsOf(tx, parentId);
  if (forkIds.length === 0) return;
  const idsOf = await loadTranscriptIds(tx, [parentId, ...forkIds]);
  for (const id of forkIds) {
    const through = await lastCopyAt(tx, id, sharedIdsOf(idsOf(parentId), idsOf(id)));
    if (!through) continue;
    await tx.query(sql`
      UPDATE session_owners SET inherited_through = greatest(inherited_through, ${through}) WHERE session_id = ${id}`);
    await removeContent(tx, id, through);
  }
}
