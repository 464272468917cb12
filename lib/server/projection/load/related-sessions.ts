import { compareText, groupBy, inPiecesOf } from "@/lib/common/lists";
import { storableText } from "@/lib/common/storable";
import type { SessionTranscript, TranscriptId } from "@/lib/derive/session/forks";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import { insertRows, storableJson } from "@/lib/server/db/rows";
import type { SessionTail } from "./session-tail";

const IDS_PER_STATEMENT = 5000;

function transcriptIdsOf({ pending: { sessionId }, newFacts }: SessionTail) {
  return Array.from(
    groupBy(newFacts, (fact) => fact.transcriptId && storableText(fact.transcriptId)),
    ([id, facts]) => ({
      id,
      sessionId,
      at: facts.reduce((earliest, fact) => Math.min(earliest, fact.at), Infinity),
      isMessage: facts.some((fact) => "messageId" in fact),
    }),
  );
}

/**
 * Saves the new facts' ids and gives, for each session, the others that hold one of them: a message id only with the
 * same time. The ids are committed first, so that of two processes at work on a fork and its parent, at least one sees
 * the other.
 */
export async function saveTranscriptIds(db: Queryable, tails: SessionTail[]): Promise<Map<string, string[]>> {
  const shared: { holders: string[] }[] = [];
  for (const transcriptIds of inPiecesOf(IDS_PER_STATEMENT, tails.flatMap(transcriptIdsOf))) {
    await db.query(sql`
      ${insertRows("transcript_ids", transcriptIds)} ON CONFLICT (id, session_id)
      DO UPDATE SET at = least(excluded.at, transcript_ids.at), is_message = excluded.is_message OR transcript_ids.is_message
      WHERE excluded.at < transcript_ids.at OR excluded.is_message > transcript_ids.is_message`);
    const found = await db.query(sql`
      SELECT DISTINCT ${computed<{ holders: string[] }>({ holders: sql`array_agg(session_id ORDER BY session_id)` })}
      FROM transcript_ids
      WHERE id = ANY(ARRAY(SELECT json_array_elements_text(${storableJson(transcriptIds.map(({ id }) => id))}::json)))
      GROUP BY id, CASE WHEN is_message THEN at END HAVING count(*) > 1`);
    shared.push(...found);
  }
  return new Map(
    tails.map(({ pending: { sessionId } }) => [
      sessionId,
      shared.flatMap(({ holders }) => (holders.includes(sessionId) ? holders.filter((id) => id !== sessionId) : [])),
    ]),
  );
}

/** Each session's ids, in time order. */
export async function loadTranscriptIds(
  db: Queryable,
  sessionIds: string[],
): Promise<(sessionId: string) => TranscriptId[]> {
  // A row and a Date for each id would take several times as long.
  const ids = sql`json_agg(json_build_object('id', id, 'at', round(1000 * date_part('epoch', at)), 'isMessage', is_message))`;
  const rows = await db.query(sql`
    SELECT ${columns("transcript_ids", "sessionId")}, ${computed<{ ids: TranscriptId[] }>({ ids })}
    FROM transcript_ids WHERE session_id = ANY(${sessionIds}) GROUP BY session_id`);
  const inOrder = (a: TranscriptId, b: TranscriptId) => a.at - b.at || compareText(a.id, b.id);
  const held = new Map(rows.map((row) => [row.sessionId, row.ids.sort(inOrder)]));
  return (sessionId) => held.get(sessionId) ?? [];
}

/** The session with its ids, and the related sessions that are the same person's and have been projected. */
export async function loadTranscripts(
  db: Queryable,
  self: Omit<SessionTranscript, "ids">,
  personId: string,
  relatedIds: string[],
): Promise<{ self: SessionTranscript; related: SessionTranscript[] }> {
  if (relatedIds.length === 0) return { self: { ...self, ids: [] }, related: [] };
  const [sessions, idsOf] = await Promise.all([
    db.query(sql`
      SELECT ${columns("sessions", "sessionId", "projectionState AS state")} FROM sessions
      WHERE session_id = ANY(${relatedIds}) AND person_id = ${personId}`),
    loadTranscriptIds(db, [self.sessionId, ...relatedIds]),
  ]);
  return {
    self: { ...self, ids: idsOf(self.sessionId) },
    related: sessions.map(({ sessionId, state }) => ({ ...state, sessionId, ids: idsOf(sessionId) })),
  };
}
