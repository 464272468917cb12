import { hash } from "node:crypto";
import { type Queryable, sql } from "@/lib/server/db";
import { findDenialBursts, findFailedGuards, findRewrites } from "./find-incidents";
import { findOverspending } from "./find-overspending";
import { loadAlertSettings } from "./settings";

/** Stores an alert for each finding that has none yet. Only those raised while a webhook is set are sent to it. */
export async function raiseAlerts(db: Queryable, now: Date): Promise<void> {
  const { rewriteAboveUsd, denialsPerBurst, failedOpen, webhookUrl } = await loadAlertSettings(db);
  const findings = [
    ...(await findOverspending(db, now)),
    ...(rewriteAboveUsd === null ? [] : await findRewrites(db, rewriteAboveUsd, now)),
    ...(denialsPerBurst === null ? [] : await findDenialBursts(db, denialsPerBurst, now)),
    ...(failedOpen ? await findFailedGuards(db, now) : []),
  ];
  if (findings.length === 0) return;
  const rows = findings.map(({ about, ...rest }) => ({
    ...rest,
    id: hash("sha1", JSON.stringify([rest.kind, about])),
  }));
  await db.query(sql`
    INSERT INTO alerts (id, kind, at, title, text, path, session_id, person_id, delivery, next_attempt_at)
    SELECT *, ${webhookUrl ? "pending" : "none"}, ${webhookUrl ? now : null}::timestamptz
    FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb)
      AS found (id text, kind text, at timestamptz, title text, text text, path text, "sessionId" text, "personId" text)
    ORDER BY id
    ON CONFLICT (id) DO NOTHING`);
}
