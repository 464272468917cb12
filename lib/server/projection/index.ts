import { setTimeout as sleep } from "node:timers/promises";
import type { Db } from "@/lib/server/db";
import type { Job } from "@/lib/server/jobs";
import { PROJECTOR_JOB } from "@/lib/server/store/queue";
import { projectOrIsolate } from "./isolate-faults";
import { loadDeriveConfig } from "./project-session";
import { firstStep } from "./queue/first-step";
import { withLease } from "./queue/lease";
import { nextRound, type Round } from "./queue/next-round";
import { loadPendingSessions } from "./queue/pending-sessions";

const LONGEST_REST_MS = 100;

export const projectRound = (db: Db, { sessionIds, oversizedIds }: Round): Promise<void> =>
  withLease(db, sessionIds, async (lease) => {
    // The prices are read last: a change of prices queues its rebuild after it is saved.
    const whole = await loadPendingSessions(db, lease.sessionIds);
    const batch = await Promise.all(
      whole.map((pending) => (oversizedIds.includes(pending.sessionId) ? firstStep(db, pending) : pending)),
    );
    await projectOrIsolate(db, lease, batch, await loadDeriveConfig(db));
    // Another process may have finished a session between its being found and leased.
    const idle = lease.sessionIds.filter((id) => !batch.some(({ sessionId }) => sessionId === id));
    if (idle.length > 0) await lease.release(db, idle);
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

/** Ingest wakes the projector of its own process; the pause is for work that another process left, which is rare. */
export const projectorJob: Job = { name: PROJECTOR_JOB, everyMs: 2000, run: keepProjecting };
