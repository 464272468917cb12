import { z } from "zod";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { readSetting } from "@/lib/server/settings";
import { type Finding, liveRows, liveSince } from "./finding";
import { located, origin, whose } from "./origin";

/** Written by the upgrade that brought these alerts. */
async function watchedSince(db: Queryable): Promise<Date> {
  const setting = await readSetting(db, "permission-alerts", z.object({ sinceMs: z.number() }));
  return new Date(setting?.sinceMs ?? 0);
}

/** One call can get round several denials. It is raised for the first. */
export async function findWorkarounds(db: Queryable, now: Date): Promise<Finding[]> {
  const isWorkaround = sql`r.aftermath = 'workaround' AND r.at >= ${await watchedSince(db)}`;
  const rows = await db.query(sql`
    SELECT DISTINCT ON (session_id, next_span_id) ${origin("blocks")}, ${columns("blocks live", "id")}
    FROM ${liveRows(sql`blocks`, isWorkaround, now)} live
    ORDER BY session_id, next_span_id, at`);
  return rows.map((row) => ({
    ...located(row),
    kind: "workaround",
    about: [row.sessionId, row.spanId],
    title: "A possible workaround",
    text: `In ${whose(row)}, a later call seems to have got what was denied.`,
    path: `/blocks/${encodeURIComponent(row.sessionId)}/${encodeURIComponent(row.id)}`,
  }));
}

export async function findBypasses(db: Queryable, now: Date): Promise<Finding[]> {
  // The bound on `last_at` lets the index skip history.
  const bypasses = sql`(
    SELECT session_id, person_id, project, bypassed_at AS at, NULL::text AS span_id
    FROM sessions WHERE last_at >= ${liveSince(now)})`;
  const rows = await db.query(sql`
    SELECT ${origin("hook_runs")} FROM ${liveRows(bypasses, sql`r.at >= ${await watchedSince(db)}`, now)} live`);
  return rows.map((row) => ({
    ...located(row),
    kind: "bypass",
    about: [row.sessionId],
    title: "A session bypasses permissions",
    text: `${whose(row)} ran in the mode in which Claude Code does not ask for permission.`,
  }));
}
