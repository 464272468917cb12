import { HOUR_MS } from "@/lib/common/time";
import { sql } from "@/lib/server/db";
import type { Job } from "@/lib/server/jobs/runner";

/** Deletes what has expired. None of it works any more; this only keeps the tables small. */
export const sweepJob: Job = {
  name: "sweep-sign-ins",
  everyMs: HOUR_MS,
  async run(db) {
    await db.query(sql`DELETE FROM links WHERE expires_at < now()`);
    await db.query(sql`DELETE FROM browser_sessions WHERE expires_at < now()`);
    await db.query(sql`DELETE FROM verifications WHERE expires_at < now()`);
    await db.query(sql`DELETE FROM sign_in_attempts WHERE until < now()`);
  },
};
