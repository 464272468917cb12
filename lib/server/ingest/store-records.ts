import { codeOf } from "@/lib/common/errors";
import { groupBy, sumOf } from "@/lib/common/lists";
import { coalesce, type Db, type Queryable, type Sql, sql } from "@/lib/server/db";
import { insertRows, together } from "@/lib/server/db/rows";
import { type Chunk, encodeChunks, expired, insertChunks, type Storable } from "@/lib/server/store/chunk";
import type { Sender } from "@/lib/server/team";
import {
  goneThrough,
  insertOwners,
  loadOwners,
  mayWrite,
  type NewOwner,
  ownerUpdates,
  type RecordKeys,
  type SessionOwner,
} from "./session-owners";

export interface Incoming extends Storable {
  sessionId: string;
  line: number;
}

export interface Stored {
  accepted: number;
  /** Records for a session that is someone else's. */
  refused: Incoming[];
}

interface Addition {
  opened: NewOwner[];
  chunks: Chunk[];
}

/** A unique violation, a deadlock, and the catch-all under which Citus passes on a worker's unique violation. */
const LOST_RACE_CODES = ["23505", "40P01", "XX000"];
/** Each lost race means that another request has stored some of the records, so few are needed. */
const MAX_TRIES = 20;
/** Below this, the statement and its fsync cost more than the data. */
const SMALL_BATCH_BYTES = 64 * 1024;

/** A server may be set to answer before its log is on disk. Any other setting is at least as safe, and stays. */
const FLUSH_BEFORE_ANSWER = sql`
  SELECT set_config('synchronous_commit', 'local', true) WHERE current_setting('synchronous_commit') = 'off'`;

const keysOf = (records: Map<string, Incoming[]>): RecordKeys[] =>
  Array.from(records, ([sessionId, own]) => ({ sessionId, ids: own.map((record) => record.id) }));

/** What was deleted or has expired stays so: such records count as known. */
function newRecords(records: Incoming[], owner: SessionOwner | undefined): Incoming[] {
  const goneThroughMs = goneThrough(owner);
  const known = new Set(owner?.knownIds);
  const expiredThrough = owner?.contentExpiredThrough?.getTime() ?? -1;
  const fresh: Incoming[] = [];
  for (const record of records) {
    if (record.at <= goneThroughMs || known.has(record.id)) continue;
    known.add(record.id);
    fresh.push(expired(record, expiredThrough));
  }
  return fresh;
}

function write(db: Queryable, additions: Addition[], updates: Sql[] = []): Promise<unknown> {
  const opened = additions.flatMap((addition) => addition.opened);
  const chunks = additions.flatMap((addition) => addition.chunks);
  const queuedAt = Date.now();
  const pending = chunks.map(({ sessionId, id, firstAt }) => ({ sessionId, id, firstAt, queuedAt }));
  const inserts = [...insertChunks(chunks), insertRows("pending", pending)];
  if (opened.length > 0) inserts.push(insertOwners(opened));
  return db.query(together([...updates, ...inserts], FLUSH_BEFORE_ANSWER));
}

const writeWithOthers = coalesce<Addition, unknown>(write);

async function storeOnce(db: Db, sender: Sender, records: Map<string, Incoming[]>, alone: boolean): Promise<Stored> {
  const owners = await loadOwners(db, keysOf(records));
  const fresh = new Map<string, Incoming[]>();
  const refused: Incoming[][] = [];
  for (const [sessionId, own] of records) {
    const owner = owners.get(sessionId);
    const unknown = newRecords(own, owner);
    if (!mayWrite(sender, owner)) refused.push(own);
    else if (unknown.length > 0) fresh.set(sessionId, unknown);
  }
  if (fresh.size === 0) return { accepted: 0, refused: refused.flat() };

  const { personId, collectorId, selfReported } = sender;
  const encoded = Array.from(fresh, ([sessionId, own]) => encodeChunks({ sessionId, personId, collectorId }, own));
  const chunks = (await Promise.all(encoded)).flat();
  const sessionIds = [...fresh.keys()];
  const opened = sessionIds.filter((id) => !owners.has(id)).map((sessionId) => ({ sessionId, personId, selfReported }));
  const updates = ownerUpdates(
    sender,
    sessionIds.flatMap((id) => owners.get(id) ?? []),
  );
  const addition = { opened, chunks };
  // Of two updates of one row in one statement, Postgres drops one.
  const mayShare = !alone && updates.length === 0 && sumOf(chunks, (chunk) => chunk.rawBytes) < SMALL_BATCH_BYTES;
  await (mayShare ? writeWithOthers(db, addition) : write(db, [addition], updates));
  return { accepted: sumOf(chunks, (chunk) => chunk.records.length), refused: refused.flat() };
}

/**
 * Encodes outside any transaction and then writes in one statement, which keeps the database free for readers.
 * The keys of `records` and `session_owners` refuse a write that lost a race, and it is tried again without the repeats:
 * alone, since the race may have been with a request that shared its statement.
 */
export async function storeRecords(db: Db, sender: Sender, records: Incoming[]): Promise<Stored> {
  const bySession = groupBy(records, (record) => record.sessionId);
  for (let tries = 1; ; tries++) {
    try {
      return await storeOnce(db, sender, bySession, tries > 1);
    } catch (error) {
      if (tries === MAX_TRIES || !LOST_RACE_CODES.includes(codeOf(error) ?? "")) throw error;
    }
  }
}
