import { DAY_MS } from "@/lib/common/time";
import { coalesce, type Queryable, type Sql, sql } from "@/lib/server/db";
import { insertRebuilds } from "@/lib/server/store/queue";
import { memberNamedBy, type Sender } from "@/lib/server/team";

export interface RecordKeys {
  sessionId: string;
  ids: string[];
}

export interface Stream {
  sessionId: string;
  personId: string;
  selfReported: boolean;
  /** The member under whose address a service token sent it. */
  namedMember: string | null;
  deletedAt: Date | null;
  contentExpiredThrough: Date | null;
  figuresExpiredThrough: Date | null;
  /** Idle for so long that retention has removed it, or could while this request runs. */
  mayExpire: boolean;
  /** Those of the incoming ids that are stored already. */
  knownIds: string[];
}

/** Well under the shortest retention period, a day. */
const SURELY_KEPT_MS = DAY_MS / 2;

const queryStreams = coalesce((db, asked: [asker: string, keys: RecordKeys[]][]) => {
  const sent = asked.flatMap(([asker, keys]) => keys.map(({ sessionId, ids }) => ({ asker, sessionId, ids })));
  return db.query<Stream & { asker: string }>(sql`
    SELECT asker, s.session_id AS "sessionId", person_id AS "personId", self_reported AS "selfReported",
      deleted_at AS "deletedAt", content_expired_through AS "contentExpiredThrough",
      figures_expired_through AS "figuresExpiredThrough",
      CASE WHEN self_reported THEN ${memberNamedBy(sql`s.person_id`)} END AS "namedMember",
      coalesce((SELECT max(last_at) FROM chunks c WHERE c.session_id = s.session_id)
        < ${new Date(Date.now() - SURELY_KEPT_MS)}, true) AS "mayExpire",
      ARRAY(SELECT id FROM records r WHERE r.session_id = s.session_id AND r.id = ANY(sent.ids)) AS "knownIds"
    FROM json_to_recordset(${JSON.stringify(sent)}::json) AS sent(asker text, "sessionId" text, ids text[])
    JOIN streams s ON s.session_id = sent."sessionId"`);
});

let nextAsker = 0;

export async function loadStreams(db: Queryable, keys: RecordKeys[]): Promise<Map<string, Stream>> {
  const asker = String(nextAsker++);
  const streams = await queryStreams(db, [asker, keys]);
  return new Map(streams.filter((stream) => stream.asker === asker).map((stream) => [stream.sessionId, stream]));
}

/**
 * A session that only a service token has written to holds no content. It passes to the member it names or, if it
 * names none, to the first who sends it: else a team-wide OTLP export would lock everyone's collector out.
 */
export function mayWrite(sender: Sender, stream: Stream | undefined): boolean {
  if (!stream?.selfReported) return !stream || stream.personId === sender.personId;
  return sender.selfReported || (stream.namedMember ?? sender.personId) === sender.personId;
}

export interface NewStream extends Pick<Sender, "personId" | "selfReported"> {
  sessionId: string;
}

export const insertStreams = (streams: NewStream[]): Sql => sql`
  INSERT INTO streams (session_id, person_id, self_reported)
  SELECT * FROM json_to_recordset(${JSON.stringify(streams)}::json) AS s("sessionId" text, "personId" text, "selfReported" boolean)`;

/** Resuming takes the stream's lock, so it either keeps retention away or undoes its tombstone. */
export function streamUpdates({ personId, selfReported }: Sender, streams: Stream[]): Sql[] {
  const isAdopted = (stream: Stream) => stream.selfReported && !selfReported;
  const adopted = streams.filter(isAdopted).map(({ sessionId }) => sessionId);
  const resumed = streams.filter((stream) => stream.mayExpire && !isAdopted(stream)).map(({ sessionId }) => sessionId);
  const stillDeleted = sql`CASE WHEN figures_expired_through IS NULL THEN deleted_at END`;
  const resume = sql`UPDATE streams SET deleted_at = ${stillDeleted} WHERE session_id = ANY(${resumed})`;
  const adopt = sql`
    UPDATE streams SET person_id = ${personId}, self_reported = false, deleted_at = ${stillDeleted}
    WHERE session_id = ANY(${adopted}) AND self_reported`;
  return [...(resumed.length > 0 ? [resume] : []), ...(adopted.length > 0 ? [adopt, insertRebuilds(adopted)] : [])];
}
