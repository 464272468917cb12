import { DAY_MS, MINUTE_MS } from "@/lib/common/time";
import type { Fact } from "@/lib/model/fact";
import { promptIdOfSession, promptSessionId } from "@/lib/model/prompt-session";
import type { StoredSpan } from "@/lib/model/span";
import { columns, computed, type Db, type Queryable, queryOne, sql } from "@/lib/server/db";
import { storableJson } from "@/lib/server/db/rows";
import { ingestRecords } from "@/lib/server/ingest";
import { readRecords } from "@/lib/server/store";
import { unpackJson } from "@/lib/server/store/codec";
import { removeSession } from "@/lib/server/upkeep/deletion/remove-session";
import { inSession } from "@/lib/sources/otlp/logs";
import { checksumsOf, encodeChecksums } from "./join-keys";
import type { SessionTail } from "./session-tail";

/** By the id of a prompt's own session: the session that the prompt is in. */
type Homes = Map<string, string>;

/** Telemetry that a service token sent may be of anybody's session. Ingest decides whether it may be added. */
const MAY_JOIN = sql`(own.self_reported OR own.person_id = home.person_id)`;

async function derivedHomeOf(db: Queryable, ownId: string, promptId: string, at: number): Promise<string | undefined> {
  const since = new Date(at - DAY_MS);
  const suspects = await db.query(sql`
    SELECT ${columns("segments g", "sessionId", "spans")}
    FROM session_owners own, sessions home JOIN segments g ON g.session_id = home.session_id
    WHERE own.session_id = ${ownId} AND home.session_id <> ${ownId} AND ${MAY_JOIN}
      AND home.last_at >= ${since} AND home.sources && '{hook,transcript}'
      AND g.end_at >= ${since} AND g.start_at <= ${new Date(at + MINUTE_MS)}
      AND position(${encodeChecksums(checksumsOf(new Set([promptId])))}::bytea IN g.join_keys) > 0
    ORDER BY home.is_fork, home.session_id`);
  for (const { sessionId, spans } of suspects) {
    const isItsTurn = ({ kind, id }: StoredSpan) => kind === "prompt" && id.endsWith(promptId);
    if ((await unpackJson<StoredSpan[]>(spans)).some(isItsTurn)) return sessionId;
  }
  return undefined;
}

/** A stop counts too, in case another process stored the telemetry while this one derived the prompt. */
const opensOrEndsTurn = ({ kind, source }: Fact): boolean =>
  source !== "otlp" && (kind === "prompt" || kind === "stop");

/** For telemetry that was here before its session. */
async function newHomesIn(db: Queryable, tails: SessionTail[]): Promise<Homes> {
  const pairs = tails.flatMap(({ pending, newFacts }) =>
    newFacts.flatMap((fact) =>
      fact.promptId && opensOrEndsTurn(fact)
        ? { id: promptSessionId(fact.promptId), session_id: pending.sessionId, person_id: pending.personId }
        : [],
    ),
  );
  if (pairs.length === 0) return new Map();
  const found = await db.query(sql`
    SELECT ${computed<{ id: string; homeId: string }>({ id: sql`home.id`, homeId: sql`home.session_id` })}
    FROM json_to_recordset(${storableJson(pairs)}::json) AS home(id text, session_id text, person_id text)
    JOIN session_owners own ON own.session_id = home.id WHERE own.deleted_at IS NULL AND ${MAY_JOIN}`);
  return new Map(found.map(({ id, homeId }) => [id, homeId]));
}

/** False if more records came meanwhile. They are queued, so the next round moves them. */
async function move(db: Db, ownId: string, homeId: string): Promise<boolean> {
  const describe = sql`
    SELECT ${columns("session_owners", "personId", "selfReported")},
      ${computed<{ records: number }>({ records: sql`(SELECT count(*) FROM records WHERE session_id = ${ownId})` })}
    FROM session_owners WHERE session_id = ${ownId}`;
  const { records, ...sender } = await queryOne(db, describe);
  const logs = [];
  for await (const log of readRecords(db, ownId)) logs.push(inSession(log, homeId));
  if (logs.length > 0) await ingestRecords(db, { ...sender, collectorId: null }, logs);
  // It goes like an expired session, so that the prompt's later telemetry is still taken.
  return db.transaction(
    async (tx) => (await queryOne(tx, describe)).records === records && removeSession(tx, ownId, new Date(0)),
  );
}

/** Moves telemetry that names only its prompt into the session that has that prompt. Gives the tails that are left. */
export async function mergePromptSessions(db: Db, tails: SessionTail[]): Promise<SessionTail[]> {
  const homes = await newHomesIn(db, tails);
  for (const { pending, facts } of tails) {
    const promptId = promptIdOfSession(pending.sessionId);
    if (!promptId || !facts[0] || homes.has(pending.sessionId)) continue;
    const homeId = await derivedHomeOf(db, pending.sessionId, promptId, facts[0].at);
    if (homeId) homes.set(pending.sessionId, homeId);
  }
  const moved = new Set<string>();
  for (const [ownId, homeId] of homes) if (ownId !== homeId && (await move(db, ownId, homeId))) moved.add(ownId);
  return tails.filter(({ pending }) => !moved.has(pending.sessionId));
}
