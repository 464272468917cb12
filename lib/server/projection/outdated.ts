import { MINUTE_MS } from "@/lib/common/time";
import { type Db, sql } from "@/lib/server/db";
import type { Job } from "@/lib/server/jobs";
import { queueRebuildWhere } from "@/lib/server/store/queue";
import { loadDeriveConfig } from "./project-session";

/** After an upgrade or a change of prices, history is derived again in the background. */
async function queueOutdated(db: Db): Promise<void> {
  const { version } = await loadDeriveConfig(db);
  await queueRebuildWhere(db, sql`derive_version <> ${version}`);
}

export const outdatedJob: Job = { name: "outdated", everyMs: 10 * MINUTE_MS, run: queueOutdated };
