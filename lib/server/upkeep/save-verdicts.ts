import type { SavedVerdict } from "@/lib/derive/verdicts";
import { columns, type Db, orNull, sql } from "@/lib/server/db";
import { isLasting } from "@/lib/server/db/failures";
import { log } from "@/lib/server/log";
import { loadTranscripts } from "@/lib/server/projection/load/related-sessions";
import { loadTails } from "@/lib/server/projection/load/session-tail";
import { loadDeriveConfig, projectSession } from "@/lib/server/projection/project-session";
import { markIdsOfBlock } from "@/lib/server/reads/blocks/where-blocks";
import { insertVerdicts } from "@/lib/server/store/verdicts";

async function newVerdicts(db: Db, sessionId: string): Promise<SavedVerdict[]> {
  const sessions = await db.query(sql`
    SELECT ${columns("session_owners t", "sessionId", "personId", "inheritedThrough")},
      ${orNull(columns("sessions", "projectionState AS state"))}
    FROM session_owners t LEFT JOIN sessions USING (session_id) WHERE session_id = ${sessionId}`);
  const whole = { deleted: false, pendingIds: new Set<string>(), changedFrom: null, segments: [] };
  const batch = sessions.map((session) => ({ ...session, ...whole }));
  const found: SavedVerdict[] = [];
  const transcripts = await loadTranscripts(db, new Map([[sessionId, sessions[0]?.state?.relatedIds ?? []]]));
  for (const tail of await loadTails(db, batch))
    await projectSession(db, tail, transcripts, await loadDeriveConfig(db), (verdict) => found.push(verdict));
  return found;
}

/** Derives the session once more while its content is whole, and keeps what could not be concluded without it. */
export async function saveVerdicts(db: Db, sessionId: string): Promise<void> {
  const verdicts = await newVerdicts(db, sessionId).catch((err) => {
    // The content of a session that cannot be derived must go all the same.
    if (!isLasting(err)) throw err;
    log.error({ err, sessionId }, "a session's verdicts could not be saved");
    return [];
  });
  await db.transaction(async (tx) => {
    // A deletion takes the same lock, so nothing is saved after it.
    const kept = await tx.query(
      sql`SELECT FROM session_owners WHERE session_id = ${sessionId} AND deleted_at IS NULL FOR UPDATE`,
    );
    if (kept.length === 0) return;
    await insertVerdicts(tx, sessionId, verdicts);
    await tx.query(sql`
      INSERT INTO expected_blocks (session_id, block_id, mark_id)
      SELECT session_id, b.id, mark.id FROM blocks b JOIN expected_groups mark ON mark.id = ANY (${markIdsOfBlock()})
      WHERE session_id = ${sessionId} ON CONFLICT DO NOTHING`);
  });
}
