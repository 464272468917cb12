import { type Copies, copiesOf } from "@/lib/derive/session/lineage";
import { type Queryable, sql } from "@/lib/server/db";
import { loadClaims } from "@/lib/server/projection/relatives";
import { type Chunk, decodeFacts } from "@/lib/server/store/chunk";
import { removeContent } from "../retention/expire-content";

async function descendantsOf(tx: Queryable, sessionId: string): Promise<string[]> {
  const [own] = await tx.query<{ ids: string[] }>(sql`
    SELECT basis -> 'relatives' AS ids FROM sessions WHERE session_id = ${sessionId}`);
  if (!own?.ids.length) return [];
  const relatives = await tx.query<{ id: string; parentId: string | null }>(sql`
    SELECT session_id AS id, parent_id AS "parentId" FROM sessions WHERE session_id = ANY(${own.ids})`);
  const found = new Set([sessionId]);
  for (const ancestor of found) for (const { id, parentId } of relatives) if (parentId === ancestor) found.add(id);
  return [...found].slice(1);
}

/** A claim has the time of the first row with its id, and later rows can have that id too. */
async function lastCopyAt(
  tx: Queryable,
  forkId: string,
  { shared, partedAt = Infinity }: Copies,
): Promise<Date | null> {
  let last = shared.at(-1)?.at;
  if (last === undefined) return null;
  const ids = new Set<string | undefined>(shared.map(({ id }) => id));
  const chunks = await tx.query<Pick<Chunk, "facts" | "texts">>(sql`
    SELECT facts, NULL AS texts FROM chunks WHERE session_id = ${forkId} AND last_at > ${new Date(last)}
      ${partedAt < Infinity ? sql`AND first_at < ${new Date(partedAt)}` : sql.empty}`);
  for (const chunk of chunks) {
    for (const { at, claim } of await decodeFacts(chunk)) if (at > last && at < partedAt && ids.has(claim)) last = at;
  }
  return new Date(last);
}

/**
 * A fork opens with copies of its parent's rows. Before the parent goes, the copies lose their content, and the fork
 * notes where they end: otherwise it would show and count them as its own once no other session claims them.
 */
export async function releaseForks(tx: Queryable, parentId: string): Promise<void> {
  const forkIds = await descendantsOf(tx, parentId);
  if (forkIds.length === 0) return;
  const claimsBy = await loadClaims(tx, [parentId, ...forkIds]);
  for (const id of forkIds) {
    const through = await lastCopyAt(tx, id, copiesOf(claimsBy(parentId), claimsBy(id)));
    if (!through) continue;
    await tx.query(sql`
      UPDATE streams SET inherited_through = greatest(inherited_through, ${through}) WHERE session_id = ${id}`);
    await removeContent(tx, id, through);
  }
}
