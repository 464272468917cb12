import { MINUTE_MS } from "@/lib/common/time";
import { columns, type Db, sql } from "@/lib/server/db";
import type { Job } from "@/lib/server/jobs";
import { queueRebuild } from "@/lib/server/store/queue";
import { loadDeriveConfig } from "./project-session";

/** After an upgrade or a change of prices, history is derived again in the background. */
async function queueOutdated(db: Db): Promise<void> {
  const { version } = await loadDeriveConfig(db);
  const outdated = await db.query(sql`
    SELECT ${columns("sessions s", "sessionId AS id")} FROM sessions s WHERE derive_version <> ${version}
      AND NOT EXISTS (SELECT FROM pending p WHERE p.session_id = s.session_id)`);
  const sessionIds = outdated.map(({ id }) => id);
  if (sessionIds.length > 0) await queueRebuild(db, sessionIds);
}

export const outdatedJob: Job = { name: "outdated", everyMs: 10 * MINUTE_MS, run: queueOutdated };
