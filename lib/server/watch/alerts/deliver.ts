import { HOUR_MS } from "@/lib/common/time";
import type { Alert } from "@/lib/model/api/alerts";
import { type Queryable, sql } from "@/lib/server/db";
import { loadAlertSettings } from "./settings";
import { postToWebhook } from "./webhook";

/** Longer than one attempt can take. */
const LEASE_MS = 60_000;
/** The pause doubles from the first to the longest, which makes these attempts last about a day. */
const FIRST_PAUSE_MS = 15_000;
const LONGEST_PAUSE_MS = HOUR_MS;
const MAX_ATTEMPTS = 32;

type Due = Pick<Alert, "id" | "title" | "text" | "path"> & { attempts: number };

/** The outer condition is checked again under the row's lock, so only one process gets each alert. */
async function claimNext(db: Queryable, now: Date): Promise<Due | undefined> {
  const [due] = await db.query<Due>(sql`
    UPDATE alerts SET attempts = attempts + 1, next_attempt_at = ${new Date(now.getTime() + LEASE_MS)}
    WHERE next_attempt_at <= ${now}
      AND id = (SELECT id FROM alerts WHERE next_attempt_at <= ${now} ORDER BY next_attempt_at, at LIMIT 1)
    RETURNING id, title, text, path, attempts`);
  return due;
}

function outcomeOf({ attempts }: Due, error: string | null, now: Date): [Alert["delivery"], Date | null] {
  if (error === null) return ["sent", null];
  if (attempts >= MAX_ATTEMPTS) return ["failed", null];
  return ["pending", new Date(now.getTime() + Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (attempts - 1)))];
}

/** Sends what is due, oldest first, and stops at the first failure so as not to press a webhook that is down. */
export async function deliverAlerts(db: Queryable, clock: () => Date, stopping?: AbortSignal): Promise<void> {
  while (!stopping?.aborted) {
    const due = await claimNext(db, clock());
    if (!due) return;
    const { webhookUrl } = await loadAlertSettings(db);
    const error = webhookUrl ? await postToWebhook(webhookUrl, due) : null;
    const [delivery, next] = webhookUrl ? outcomeOf(due, error, clock()) : ["none", null];
    await db.query(sql`
      UPDATE alerts SET delivery = ${delivery}, next_attempt_at = ${next}, last_error = ${error} WHERE id = ${due.id}`);
    if (error) return;
  }
}
