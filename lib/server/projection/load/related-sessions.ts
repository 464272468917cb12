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
 * Saves the new facts' ids and gives, for each session, the others that hold one of its ids: a message id only with
 * the same time. The ids are committed first, so that of two processes at work on a fork and its parent, at least one
 * sees the other.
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
    tails.map(({ pending: { sessionId, state } }) => {
      const holders = new Set(shared.flatMap(({ holders }) => (holders.includes(sessionId) ? holders : [])));
      holders.delete(sessionId);
      return [sessionId, [...new Set([...(state?.relatedIds ?? []), ...holders])]];
    }),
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

/** A session's ids, and of its related sessions those that are the same person's and have been projected. */
export type Transcripts = (
  sessionId: string,
  personId: string,
) => { ids: TranscriptId[]; relatedIds: string[]; related: SessionTranscript[] };

/** For a whole round at once, since the forks of one session all have the same relatives. */
export async function loadTranscripts(db: Queryable, relatedIdsOf: Map<string, string[]>): Promise<Transcripts> {
  const wanted = [
    ...new Set([...relatedIdsOf].flatMap(([id, related]) => (related.length > 0 ? [id, ...related] : []))),
  ];
  if (wanted.length === 0) return () => ({ ids: [], relatedIds: [], related: [] });
  const [sessions, idsOf] = await Promise.all([
    db.query(sql`
      SELECT ${columns("sessions", "sessionId", "personId")},
        ${computed<Pick<SessionTranscript, "origin" | "totals">>({
          origin: sql`projection_state -> 'origin'`,
          totals: sql`projection_state -> 'totals'`,
        })}
      FROM sessions WHERE session_id = ANY(${wanted})`),
    loadTranscriptIds(db, wanted),
  ]);
  const projected = new Map(
    sessions.map((session) => [session.sessionId, { ...session, ids: idsOf(session.sessionId) }]),
  );
  return (sessionId, personId) => {
    const relatedIds = relatedIdsOf.get(sessionId)?.toSorted() ?? [];
    const related = relatedIds.flatMap((id) => projected.get(id) ?? []).filter((other) => other.personId === personId);
    return { ids: idsOf(sessionId), relatedIds, related };
  };
}
