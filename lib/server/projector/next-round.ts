import { type Queryable, type Sql, sql } from "@/lib/server/db";

const SESSIONS_PER_ROUND = 32;
/** Bounds a round's memory, and the time for which its write holds the embedded database. */
export const RECORDS_PER_ROUND = 4000;
/** Someone may be watching a session with a record this new. */
const LIVE_MS = 15 * 60_000;

export interface Round {
  sessionIds: string[];
  /** There may be more work than it holds. */
  isFull: boolean;
  /** Its one session has more records to derive than a round should hold. */
  isOversized?: boolean;
}

interface Waiting {
  id: string;
  /** Null for a rebuild. */
  changedFrom: Date | null;
}

async function countRecords(db: Queryable, waiting: Waiting[]): Promise<Map<string, number>> {
  const changed = waiting.map(
    ({ id, changedFrom }) => sql`(session_id = ${id} AND last_at >= ${changedFrom ?? new Date(0)})`,
  );
  const rows = await db.query<{ id: string; records: number }>(sql`
    SELECT session_id AS id, sum(record_count) AS records FROM chunks WHERE ${sql.join(changed, " OR ")} GROUP BY 1`);
  return new Map(rows.map(({ id, records }) => [id, records]));
}

/** Looks only at the heads of the queue, so that a long one costs no more than a short one. */
function listWaiting(db: Queryable): Promise<Waiting[]> {
  const liveFrom = new Date(Date.now() - LIVE_MS);
  const head = (part: Sql) => sql`(
    SELECT session_id FROM pending p
    WHERE NOT EXISTS (SELECT FROM leases l WHERE l.session_id = p.session_id AND l.until > now()) AND ${part}
    LIMIT ${8 * SESSIONS_PER_ROUND})`;
  const live = head(sql`first_at >= ${liveFrom} ORDER BY first_at`);
  const history = head(sql`first_at < ${liveFrom} ORDER BY first_at DESC`);
  const isLive = sql`max(first_at) >= ${liveFrom}`;
  // Live sessions leave one place free, or a busy team's history would never have its turn.
  return db.query(sql`
    SELECT id, "changedFrom" FROM (
      SELECT session_id AS id, CASE WHEN every(first_at IS NOT NULL) THEN min(first_at) END AS "changedFrom",
        ${isLive} AS is_live, row_number() OVER (ORDER BY ${isLive} DESC NULLS LAST, min(queued_at)) AS place
      FROM pending WHERE session_id = ANY(ARRAY(${live} UNION ${history} UNION ${head(sql`first_at IS NULL`)}))
      GROUP BY session_id
    ) waiting
    ORDER BY is_live IS TRUE AND place >= ${SESSIONS_PER_ROUND}, place LIMIT ${SESSIONS_PER_ROUND}`);
}

/** Sessions that no process holds: live ones first, then imported history, then rebuilds. */
export async function nextRound(db: Queryable): Promise<Round> {
  const waiting = await listWaiting(db);
  const sizes = waiting.length > 0 ? await countRecords(db, waiting) : undefined;
  const sessionIds: string[] = [];
  let records = 0;
  for (const { id } of waiting) {
    records += sizes?.get(id) ?? 0;
    if (records <= RECORDS_PER_ROUND) sessionIds.push(id);
    else if (sessionIds.length > 0) return { sessionIds, isFull: true };
    else return { sessionIds: [id], isFull: true, isOversized: true };
  }
  return { sessionIds, isFull: waiting.length === SESSIONS_PER_ROUND };
}
