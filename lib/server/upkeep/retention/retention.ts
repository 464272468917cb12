import { DAY_MS, HOUR_MS } from "@/lib/common/time";
import { type Retention, type RetentionEffect, retentionSchema } from "@/lib/model/api/data";
import { columns, type Db, type Queryable, sql } from "@/lib/server/db";
import { type Job, wakeJob } from "@/lib/server/jobs";
import { readSetting } from "@/lib/server/settings";
import { type Change, changeSetting } from "@/lib/server/settings/change-setting";
import { audit, type Viewer } from "@/lib/server/team";
import { removeSession } from "../deletion/remove-session";
import { expireContent, sessionsWithContent } from "./expire-content";
import { confirmClock, trustedNow } from "./trusted-time";

const SETTING = "retention";

const daysBefore = (now: Date, days: number) => new Date(now.getTime() - days * DAY_MS);

export async function loadRetention(db: Queryable): Promise<Retention> {
  return (await readSetting(db, SETTING, retentionSchema)) ?? { contentDays: null, figuresDays: null };
}

export async function saveRetention(db: Db, actor: Viewer, change: Change<Retention>): Promise<Retention> {
  const retention = await changeSetting(db, actor, { key: SETTING, load: loadRetention }, change);
  await confirmClock(db, new Date());
  wakeJob(retentionJob.name);
  return retention;
}

/** Sessions with no record after `through`. A session is kept or removed whole, so that its totals stay true. */
async function idleSessions(db: Queryable, through: Date, only?: string): Promise<string[]> {
  const rows = await db.query(sql`
    SELECT ${columns("session_owners s", "sessionId AS id")} FROM session_owners s
    WHERE deleted_at IS NULL ${only === undefined ? sql.empty : sql`AND session_id = ${only}`}
      AND NOT EXISTS (SELECT FROM chunks c WHERE c.session_id = s.session_id AND c.last_at > ${through})`);
  return rows.map(({ id }) => id);
}

async function expireFigures(db: Db, through: Date, stopping?: AbortSignal): Promise<number> {
  await db.prisma.limitReading.deleteMany({ where: { at: { lte: through } } });
  let count = 0;
  for (const id of await idleSessions(db, through)) {
    if (stopping?.aborted) break;
    await db.transaction(async (tx) => {
      // The list can be minutes old by now. A batch that resumes the session takes the same lock.
      await tx.query(sql`SELECT FROM session_owners WHERE session_id = ${id} FOR UPDATE`);
      const isStillIdle = (await idleSessions(tx, through, id)).length > 0;
      if (isStillIdle && (await removeSession(tx, id, through))) count += 1;
    });
  }
  return count;
}

export async function previewRetention(
  db: Queryable,
  retention: Partial<Retention>,
  now: Date,
): Promise<RetentionEffect> {
  const { contentDays, figuresDays } = retention;
  const removed = new Set(figuresDays ? await idleSessions(db, daysBefore(now, figuresDays)) : []);
  const withContent = contentDays ? await sessionsWithContent(db, daysBefore(now, contentDays)) : [];
  return { losingContent: withContent.filter((id) => !removed.has(id)).length, removed: removed.size };
}

export async function applyRetention(db: Db, now: Date, stopping?: AbortSignal): Promise<void> {
  const { contentDays, figuresDays } = await loadRetention(db);
  const removed = figuresDays ? await expireFigures(db, daysBefore(now, figuresDays), stopping) : 0;
  const lostContent = contentDays ? await expireContent(db, daysBefore(now, contentDays), stopping) : 0;
  if (removed + lostContent > 0) await audit(db, null, "data.expired", SETTING, { removed, lostContent });
}

export const retentionJob: Job = {
  name: "retention",
  everyMs: HOUR_MS,
  run: async (db, stopping) => applyRetention(db, await trustedNow(db, new Date()), stopping),
};
