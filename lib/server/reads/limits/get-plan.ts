import { DAY_MS } from "@/lib/common/time";
import type { Filters } from "@/lib/model/api/filters";
import type { Plan } from "@/lib/model/api/limits";
import { statusLineInForce } from "@/lib/model/collector-event";
import { columns, computed, type Queryable, queryOne, sql } from "@/lib/server/db";
import { whereSessions } from "../sessions/where-sessions";

/** A subscription is paid by the month. */
const SUBSCRIBED_MS = 31 * DAY_MS;
const RECENT_SETTINGS_MS = 7 * DAY_MS;

export async function getSubscription(db: Queryable, personId: string, filters: Filters, now: Date) {
  const since = new Date(now.getTime() - SUBSCRIBED_MS);
  const subscriber = sql`
    EXISTS (SELECT FROM limit_readings WHERE person_id = ${personId} AND at >= ${since})
    OR EXISTS (SELECT FROM limit_hits WHERE person_id = ${personId} AND at >= ${since})
    OR EXISTS (SELECT FROM sessions WHERE person_id = ${personId} AND last_at >= ${since} AND credential = 'login')`;
  const covers = sql`subscriber AND NOT EXISTS (
    SELECT FROM sessions s WHERE ${whereSessions(filters)} AND (s.person_id <> ${personId} OR s.credential = 'key'))`;
  const verdicts = computed<Pick<Plan, "subscriber" | "coversFilters">>({
    subscriber: sql`subscriber`,
    coversFilters: covers,
  });
  return queryOne(db, sql`SELECT ${verdicts} FROM (SELECT ${subscriber} AS subscriber) plan`);
}

/** From the latest settings of each of the person's recent projects. */
async function getStatusLines(db: Queryable, personId: string, now: Date) {
  const rows = await db.query(sql`
    SELECT DISTINCT ON (project) ${columns("snapshots", "project", "settings")} FROM snapshots
    WHERE person_id = ${personId} AND at >= ${new Date(now.getTime() - RECENT_SETTINGS_MS)} AND settings IS NOT NULL
    ORDER BY project, at DESC`);
  return {
    hasStatusLine: rows.some(({ settings }) => settings?.files.some((file) => file.statusLine === "hookscope")),
    replacedIn: rows.flatMap(({ project, settings }) => {
      const file = statusLineInForce(settings?.files ?? []);
      return file?.statusLine === "other" && file.layer !== "user" ? { project, layer: file.layer } : [];
    }),
  };
}

export async function getPlan(db: Queryable, personId: string, filters: Filters, now: Date): Promise<Plan> {
  const [subscription, statusLines] = await Promise.all([
    getSubscription(db, personId, filters, now),
    getStatusLines(db, personId, now),
  ]);
  return { ...subscription, ...statusLines };
}
