import { DAY_MS } from "@/lib/common/time";
import { coalesce, columns, computed, type Queryable, type RowOf, type Sql, sql } from "@/lib/server/db";
import { insertRebuilds } from "@/lib/server/store/queue";
import { memberNamedBy, type Sender } from "@/lib/server/team";

export interface RecordKeys {
  sessionId: string;
  ids: string[];
}

const STORED = sql`${columns("session_owners s", "sessionId", "personId", "selfReported", "deletedAt")},
  ${columns("session_owners s", "contentExpiredThrough", "figuresExpiredThrough")}`;

export interface SessionOwner extends RowOf<typeof STORED> {
  /** The member under whose address a service token sent it. */
  namedMember: string | null;
  /** Idle for so long that retention has removed it, or could while this request runs. */
  mayExpire: boolean;
  /** Those of the incoming ids that are stored already. */
  knownIds: string[];
}

/** Well under the shortest retention period, a day. */
const SURELY_KEPT_MS = DAY_MS / 2;

const queryOwners = coalesce((db, asked: [asker: string, keys: RecordKeys[]][]) => {
  const sent = asked.flatMap(([asker, keys]) => keys.map(({ sessionId, ids }) => ({ asker, sessionId, ids })));
  const found = computed<Pick<SessionOwner, "namedMember" | "mayExpire" | "knownIds"> & { asker: string }>({
    asker: sql`asker`,
    namedMember: sql`CASE WHEN self_reported THEN ${memberNamedBy(sql`s.person_id`)} END`,
    mayExpire: sql`coalesce((SELECT max(last_at) FROM chunks c WHERE c.session_id = s.session_id)
      < ${new Date(Date.now() - SURELY_KEPT_MS)}, true)`,
    knownIds: sql`ARRAY(SELECT id FROM records r WHERE r.session_id = s.session_id AND r.id = ANY(sent.ids))`,
  });
  return db.query(sql`
    SELECT ${STORED}, ${found}
    FROM json_to_recordset(${JSON.stringify(sent)}::json) AS sent(asker text, "sessionId" text, ids text[])
    JOIN session_owners s ON s.session_id = sent."sessionId"`);
});

let nextAsker = 0;

export async function loadOwners(db: Queryable, keys: RecordKeys[]): Promise<Map<string, SessionOwner>> {
  const asker = String(nextAsker++);
  const owners = await queryOwners(db, [asker, keys]);
  return new Map(owners.filter((owner) => owner.asker === asker).map((owner) => [owner.sessionId, owner]));
}

/**
 * A session that only a service token has written to holds no content. It passes to the member it names or, if it
 * names none, to the first who sends it: else a team-wide OTLP export would lock everyone's collector out.
 */
export function mayWrite(sender: Sender, owner: SessionOwner | undefined): boolean {
  if (!owner?.selfReported) return !owner || owner.personId === sender.personId;
  return sender.selfReported || (owner.namedMember ?? sender.personId) === sender.personId;
}

/** Records up to this time were deleted or have expired. */
export const goneThrough = (owner: SessionOwner | undefined): number =>
  owner?.figuresExpiredThrough?.getTime() ?? (owner?.deletedAt ? Infinity : -Infinity);

export interface NewOwner extends Pick<Sender, "personId" | "selfReported"> {
  sessionId: string;
}

export const insertOwners = (owners: NewOwner[]): Sql => sql`
  INSERT INTO session_owners (session_id, person_id, self_reported)
  SELECT * FROM json_to_recordset(${JSON.stringify(owners)}::json) AS s("sessionId" text, "personId" text, "selfReported" boolean)`;

/** Resuming takes the lock on the owner's row, so it either keeps retention away or undoes its tombstone. */
export function ownerUpdates({ personId, selfReported }: Sender, owners: SessionOwner[]): Sql[] {
  const isAdopted = (owner: SessionOwner) => owner.selfReported && !selfReported;
  const adopted = owners.filter(isAdopted).map(({ sessionId }) => sessionId);
  const resumed = owners.filter((owner) => owner.mayExpire && !isAdopted(owner)).map(({ sessionId }) => sessionId);
  const stillDeleted = sql`CASE WHEN figures_expired_through IS NULL THEN deleted_at END`;
  const resume = sql`UPDATE session_owners SET deleted_at = ${stillDeleted} WHERE session_id = ANY(${resumed})`;
  const adopt = sql`
    UPDATE session_owners SET person_id = ${personId}, self_reported = false, deleted_at = ${stillDeleted}
    WHERE session_id = ANY(${adopted}) AND self_reported`;
  return [...(resumed.length > 0 ? [resume] : []), ...(adopted.length > 0 ? [adopt, insertRebuilds(adopted)] : [])];
}
