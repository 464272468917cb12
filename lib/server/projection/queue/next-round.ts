import { columns, computed, type Queryable, type Sql, sql } from "@/lib/server/db";

const SESSIONS_PER_ROUND = 32;
/** Bounds a round's memory, and the time for which its write holds the embedded database. */
export const RECORDS_PER_ROUND = 4000;
/** Someone may be watching a session with a record this new. */
const LIVE_MS = 15 * 60_000;

export interface Round {
  sessionIds: string[];
  /** There may be more work than it holds. */
  isFull: boolean;
  /** Those that alone have more records to derive than a round should hold. */
  oversizedIds: string[];
}

interface Waiting {
  id: string;
  /** Null for a rebuild. */
  changedFrom: Date | null;
  isLive: boolean;
}

async function countRecords(db: Queryable, waiting: Waiting[]): Promise<Map<string, number>> {
  const changed = waiting.map(
    ({ id, changedFrom }) => sql`(session_id = ${id} AND last_at >= ${changedFrom ?? new Date(0)})`,
  );
  const rows = await db.query(sql`
    SELECT ${columns("chunks", "sessionId AS id")}, ${computed<{ records: number }>({ records: sql`sum(record_count)` })}
    FROM chunks WHERE ${sql.join(changed, " OR ")} GROUP BY 1`);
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
    SELECT ${columns("pending waiting", "sessionId AS id")},
      ${computed<Omit<Waiting, "id">>({ changedFrom: sql`changed_from`, isLive: sql`is_live IS TRUE` })}
    FROM (
      SELECT session_id, CASE WHEN every(first_at IS NOT NULL) THEN min(first_at) END AS changed_from,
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
  const sizeOf = (id: string) => sizes?.get(id) ?? 0;
  const sessionIds: string[] = [];
  let records = 0;
  for (const [index, { id, isLive }] of waiting.entries()) {
    records += sizeOf(id);
    // The first live session and the first other one get in whatever their size, so that neither kind starves.
    if (records <= RECORDS_PER_ROUND || isLive !== waiting[index - 1]?.isLive) sessionIds.push(id);
  }
  return {
    sessionIds,
    isFull: records > RECORDS_PER_ROUND || waiting.length === SESSIONS_PER_ROUND,
    oversizedIds: sessionIds.filter((id) => sizeOf(id) > RECORDS_PER_ROUND),
  };
}
