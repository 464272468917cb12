import { z } from "zod";
import { type RedactionPass, redactionPassSchema } from "@/lib/model/api/redaction";
import { createRedactor } from "@/lib/redact";
import { columns, type Db, sql } from "@/lib/server/db";
import { type Job, wakeJob } from "@/lib/server/jobs";
import { log } from "@/lib/server/log";
import { readSetting, writeSetting } from "@/lib/server/settings";
import { countSessions } from "@/lib/server/store/count-sessions";
import { audit, loadCapturePolicy, type Viewer } from "@/lib/server/team";
import { maskSession } from "./mask-session";

const SETTING = "redaction-pass";
const JOB = "redaction";
const SESSIONS_PER_STEP = 10;

/** Sessions are taken in the order of their ids, so the last one done is all that a restart needs. */
const storedPassSchema = redactionPassSchema.extend({ after: z.string() });
type StoredPass = z.infer<typeof storedPassSchema>;

export const latestRedactionPass = (db: Db): Promise<RedactionPass | null> =>
  readSetting(db, SETTING, redactionPassSchema);

/** Has the saved patterns applied to every stored record. A pass that is under way starts again. */
export async function startRedactionPass(db: Db, viewer: Viewer): Promise<RedactionPass> {
  const pass = {
    startedAt: new Date().toISOString(),
    finishedAt: null,
    sessions: await countSessions(db),
    done: 0,
    failed: 0,
  };
  await writeSetting(db, SETTING, { ...pass, after: "" });
  await audit(db, viewer, "data.redacted", null, { sessions: pass.sessions });
  wakeJob(JOB);
  return pass;
}

async function step(db: Db, pass: StoredPass, stopping: AbortSignal): Promise<StoredPass> {
  const redactor = createRedactor((await loadCapturePolicy(db)).patterns);
  const due = await db.query(sql`
    SELECT ${columns("session_owners", "sessionId AS id")} FROM session_owners
    WHERE session_id > ${pass.after} AND deleted_at IS NULL
    ORDER BY session_id LIMIT ${SESSIONS_PER_STEP}`);
  const next = { ...pass, finishedAt: due.length === 0 ? new Date().toISOString() : null };
  for (const { id } of due) {
    if (stopping.aborted) break;
    try {
      await maskSession(db, id, redactor);
      next.done++;
    } catch (err) {
      // One unreadable session must not leave the secret in all that follow it.
      log.error({ err, sessionId: id }, "could not redact a stored session");
      next.failed++;
    }
    next.after = id;
  }
  return next;
}

async function runPass(db: Db, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const pass = await readSetting(db, SETTING, storedPassSchema);
    if (!pass || pass.finishedAt) return;
    const next = await step(db, pass, stopping);
    // Progress is dropped if another process got there first, or an owner has started again.
    await db.query(sql`
      UPDATE settings SET value = ${JSON.stringify(next)}::jsonb, updated_at = now()
      WHERE key = ${SETTING} AND value = ${JSON.stringify(pass)}::jsonb`);
  }
}

export const redactionJob: Job = { name: JOB, everyMs: 60_000, run: runPass };
