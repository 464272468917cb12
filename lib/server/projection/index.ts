import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import { type Db, sql } from "@/lib/server/db";
import { insertRows } from "@/lib/server/db/rows";
import type { Job } from "@/lib/server/jobs";
import { log } from "@/lib/server/log";
import { purgeSessions, queueRebuild } from "@/lib/server/store";
import { PROJECTOR_JOB } from "@/lib/server/store/queue";
import { firstStep } from "./first-step";
import { isLasting } from "./lasting-error";
import { type Lease, withLease } from "./lease";
import { nextRound, type Round } from "./next-round";
import { loadPendingSessions, lockDeleted, type PendingSession } from "./pending-sessions";
import { loadRules, type Projection, projectSession, type Rules } from "./project-session";
import { mergePromptSessions } from "./prompt-sessions";
import { saveTranscriptIds } from "./related-sessions";
import { loadTails } from "./session-tail";
import { deletePending, writeProjections } from "./write";

export { queueRebuild };

const LONGEST_REST_MS = 100;

async function projectAll(db: Db, batch: PendingSession[], rules: Rules): Promise<Projection[]> {
  const tails = await mergePromptSessions(db, await loadTails(db, batch));
  const related = await saveTranscriptIds(db, tails);
  const projections: Projection[] = [];
  for (const tail of tails) {
    projections.push(await projectSession(db, tail, related.get(tail.pending.sessionId) ?? [], rules));
    await breathe();
  }
  return projections;
}

async function project(db: Db, lease: Lease, batch: PendingSession[], rules: Rules): Promise<void> {
  const projections = await projectAll(
    db,
    batch.filter((pending) => !pending.deleted),
    rules,
  );
  await db.transaction(async (tx) => {
    const deleted = await lockDeleted(tx, batch);
    const held = await lease.surrender(
      tx,
      batch.map(({ sessionId }) => sessionId),
    );
    await writeProjections(
      tx,
      projections.filter(({ pending }) => held.has(pending.sessionId)),
    );
    // Records that raced a deletion.
    if (deleted.length > 0) await purgeSessions(tx, deleted);
  });
  for (const { pending, faults } of projections) {
    for (const fault of faults) log.error({ sessionId: pending.sessionId, ...fault }, "a record was set aside");
  }
}

/** The session keeps its last rows. Without its memory's digest, its next record has it derived whole again. */
async function setAside(db: Db, lease: Lease, pending: PendingSession, err: unknown): Promise<void> {
  const { sessionId } = pending;
  log.error({ err, sessionId }, "a session could not be derived");
  const fault = {
    sessionId,
    recordId: "",
    at: Date.now(),
    message: "The session could not be derived; see the server's log.",
  };
  await db.transaction(async (tx) => {
    if ((await lease.surrender(tx, [sessionId])).size === 0) return;
    await tx.query(deletePending([pending]));
    await tx.query(
      sql`UPDATE sessions SET projection_state = projection_state - 'inputsDigest' WHERE session_id = ${sessionId}`,
    );
    await tx.query(sql`${insertRows("faults", [fault])} ON CONFLICT DO NOTHING`);
  });
}

/** A batch that fails for good is taken apart, so that one session cannot hold up the others. */
async function projectOrIsolate(db: Db, lease: Lease, batch: PendingSession[], rules: Rules): Promise<void> {
  try {
    await project(db, lease, batch, rules);
  } catch (error) {
    const [first, ...others] = batch;
    if (!isLasting(error) || !first) throw error;
    if (others.length === 0) return setAside(db, lease, first, error);
    for (const pending of batch) await projectOrIsolate(db, lease, [pending], rules);
  }
}

export const projectRound = (db: Db, { sessionIds, oversizedIds }: Round): Promise<void> =>
  withLease(db, sessionIds, async (lease) => {
    // The rules are read last: a change of prices queues its rebuild after it is saved.
    const whole = await loadPendingSessions(db, lease.sessionIds);
    const batch = await Promise.all(
      whole.map((pending) => (oversizedIds.includes(pending.sessionId) ? firstStep(db, pending) : pending)),
    );
    await projectOrIsolate(db, lease, batch, await loadRules(db));
    // Another process may have finished a session between its being found and leased.
    const idle = lease.sessionIds.filter((id) => !batch.some(({ sessionId }) => sessionId === id));
    if (idle.length > 0) await lease.surrender(db, idle);
  });

/** Derives every session that has work waiting and that no other process holds. */
export async function projectPending(db: Db): Promise<void> {
  for (let round = await nextRound(db); round.sessionIds.length > 0; round = await nextRound(db))
    await projectRound(db, round);
}

/** A round costs much the same for one new record as for many, so when records keep coming they may gather. */
async function keepProjecting(db: Db, stopping: AbortSignal): Promise<void> {
  let round = await nextRound(db);
  while (round.sessionIds.length > 0 && !stopping.aborted) {
    const startMs = performance.now();
    await projectRound(db, round);
    round = await nextRound(db);
    if (round.sessionIds.length === 0 || round.isFull) continue;
    await sleep(Math.min(LONGEST_REST_MS, 2 * (performance.now() - startMs)));
    round = await nextRound(db);
  }
}

/** After an upgrade or a change of prices, history is derived again in the background. */
async function queueOutdated(db: Db): Promise<void> {
  const { version } = await loadRules(db);
  const outdated = await db.query<{ id: string }>(sql`
    SELECT session_id AS id FROM sessions s WHERE derive_version <> ${version}
      AND NOT EXISTS (SELECT FROM pending p WHERE p.session_id = s.session_id)`);
  if (outdated.length > 0)
    await queueRebuild(
      db,
      outdated.map(({ id }) => id),
    );
}

/** Ingest wakes the projector of its own process; the pause is for work that another process left. */
export const projectorJob: Job = { name: PROJECTOR_JOB, everyMs: 500, run: keepProjecting };
export const outdatedJob: Job = { name: "outdated", everyMs: 10 * 60_000, run: queueOutdated };
