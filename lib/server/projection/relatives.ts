import { compareText, groupBy, inPiecesOf } from "@/lib/common/lists";
import { storableText } from "@/lib/common/storable";
import type { Claim, Relative } from "@/lib/derive/session/lineage";
import { type Queryable, sql } from "@/lib/server/db";
import { insertRows, storableJson } from "@/lib/server/db/rows";
import type { Memory } from "./backlog";
import type { Window } from "./window";

const CLAIMS_PER_STATEMENT = 5000;

function claimsOf({ backlog: { sessionId }, newFacts }: Window): (Claim & { sessionId: string })[] {
  return Array.from(
    groupBy(newFacts, (fact) => fact.claim && storableText(fact.claim)),
    ([id, facts]) => ({
      id,
      sessionId,
      at: facts.reduce((earliest, fact) => Math.min(earliest, fact.at), Infinity),
      isMessage: facts.some((fact) => "messageId" in fact),
    }),
  );
}

/**
 * Files the new facts' claims and gives, for each session, the others that hold one of them: a message id only with
 * the same time. The claims are committed first,
 * so that of two processes at work on a fork and its parent, at least one sees the other.
 */
export async function fileClaims(db: Queryable, windows: Window[]): Promise<Map<string, string[]>> {
  const shared: { holders: string[] }[] = [];
  for (const claims of inPiecesOf(CLAIMS_PER_STATEMENT, windows.flatMap(claimsOf))) {
    await db.query(sql`
      ${insertRows("claims", claims)} ON CONFLICT (id, session_id)
      DO UPDATE SET at = least(excluded.at, claims.at), is_message = excluded.is_message OR claims.is_message
      WHERE excluded.at < claims.at OR excluded.is_message > claims.is_message`);
    const found = await db.query<{ holders: string[] }>(sql`
      SELECT DISTINCT array_agg(session_id ORDER BY session_id) AS holders FROM claims
      WHERE id = ANY(ARRAY(SELECT json_array_elements_text(${storableJson(claims.map(({ id }) => id))}::json)))
      GROUP BY id, CASE WHEN is_message THEN at END HAVING count(*) > 1`);
    shared.push(...found);
  }
  return new Map(
    windows.map(({ backlog: { sessionId } }) => [
      sessionId,
      shared.flatMap(({ holders }) => (holders.includes(sessionId) ? holders.filter((id) => id !== sessionId) : [])),
    ]),
  );
}

/** Each session's claims, in time order. */
export async function loadClaims(db: Queryable, sessionIds: string[]): Promise<(sessionId: string) => Claim[]> {
  // A row and a Date for each claim would take several times as long.
  const rows = await db.query<{ sessionId: string; ids: string[]; seconds: number[]; areMessages: boolean[] }>(sql`
    SELECT session_id AS "sessionId", to_json(array_agg(id)) AS ids, to_json(array_agg(date_part('epoch', at))) AS seconds,
      to_json(array_agg(is_message)) AS "areMessages"
    FROM claims WHERE session_id = ANY(${sessionIds}) GROUP BY session_id`);
  const held = new Map(
    rows.map(({ sessionId, ids, seconds, areMessages }) => [
      sessionId,
      ids
        .map((id, index) => ({ id, at: Math.round(1000 * (seconds[index] ?? 0)), isMessage: areMessages[index] }))
        .sort((a, b) => a.at - b.at || compareText(a.id, b.id)),
    ]),
  );
  return (sessionId) => held.get(sessionId) ?? [];
}

/** The session with its claims, and those of its relatives that are the same person's and have been projected. */
export async function loadFamily(
  db: Queryable,
  self: Omit<Relative, "claims">,
  personId: string,
  relativeIds: string[],
): Promise<{ self: Relative; relatives: Relative[] }> {
  if (relativeIds.length === 0) return { self: { ...self, claims: [] }, relatives: [] };
  const [sessions, claimsBy] = await Promise.all([
    db.query<{ sessionId: string; memory: Memory }>(sql`
      SELECT session_id AS "sessionId", basis AS memory FROM sessions
      WHERE session_id = ANY(${relativeIds}) AND person_id = ${personId}`),
    loadClaims(db, [self.sessionId, ...relativeIds]),
  ]);
  return {
    self: { ...self, claims: claimsBy(self.sessionId) },
    relatives: sessions.map(({ sessionId, memory: { basis, totals } }) => ({
      sessionId,
      basis,
      totals,
      claims: claimsBy(sessionId),
    })),
  };
}
