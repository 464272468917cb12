import { randomUUID } from "node:crypto";
import { columns, type Db, type Queryable, sql } from "@/lib/server/db";
import { log } from "@/lib/server/log";

/** How long a killed process keeps its sessions from the others. */
const LEASE_MS = 6000;

const term = sql.raw(`interval '${LEASE_MS} milliseconds'`);
const until = sql`now() + ${term}`;
const SESSION_ID = columns("leases", "sessionId AS id");

export interface Lease {
  sessionIds: string[];
  /** Whether nobody has taken the session meanwhile. Nobody then can until the transaction ends. */
  keep(tx: Queryable, sessionId: string): Promise<boolean>;
  /** Ends the lease within the transaction that writes. Gives the sessions that nobody has taken meanwhile. */
  release(tx: Queryable, sessionIds: string[]): Promise<Set<string>>;
}

/** Leases those of these sessions that no other process holds. */
export async function withLease(db: Db, wanted: string[], work: (lease: Lease) => Promise<void>): Promise<void> {
  const holder = randomUUID();
  // In one order, so that two processes cannot deadlock.
  const leased = await db.query(sql`
    INSERT INTO leases (session_id, holder, until)
    SELECT unnest(${wanted.toSorted()}::text[]), ${holder}, ${until}
    ON CONFLICT (session_id) DO UPDATE SET holder = excluded.holder, until = excluded.until
    WHERE excluded.until - leases.until >= ${term}
    RETURNING ${SESSION_ID}`);
  const sessionIds = leased.map(({ id }) => id);
  const held = (ids: string[]) => sql`session_id = ANY(${ids}) AND holder = ${holder}`;
  // One at a time: renewals that wait for the write's locks would take every connection of the pool.
  let isRenewing = false;
  const renewal = setInterval(() => {
    if (isRenewing) return;
    isRenewing = true;
    db.query(sql`UPDATE leases SET until = ${until} WHERE ${held(sessionIds)}`)
      .catch((err) => log.warn({ err }, "lease not renewed"))
      .finally(() => {
        isRenewing = false;
      });
  }, LEASE_MS / 3);
  async function keep(tx: Queryable, id: string): Promise<boolean> {
    return (await tx.query(sql`SELECT FROM leases WHERE ${held([id])} FOR UPDATE`)).length > 0;
  }
  async function release(tx: Queryable, ids: string[]): Promise<Set<string>> {
    const kept = await tx.query(sql`DELETE FROM leases WHERE ${held(ids)} RETURNING ${SESSION_ID}`);
    return new Set(kept.map(({ id }) => id));
  }
  await work({ sessionIds, keep, release }).finally(() => clearInterval(renewal));
}
