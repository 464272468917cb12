import { HOUR_MS } from "@/lib/common/time";
import type { Alert } from "@/lib/model/api/alerts";
import type { Queryable } from "@/lib/server/db";
import { loadAlertSettings } from "./settings";
import { postToWebhook } from "./webhook";

/** Longer than one attempt can take. */
const LEASE_MS = 60_000;
/** The pause doubles from the first to the longest, which makes these attempts last about a day. */
const FIRST_PAUSE_MS = 15_000;
const LONGEST_PAUSE_MS = HOUR_MS;
const MAX_ATTEMPTS = 32;

/** The update checks its condition again under the row's lock, so only one process gets each alert. */
async function leaseNext({ prisma }: Queryable, now: Date) {
  const isDue = { nextAttemptAt: { lte: now } };
  const next = await prisma.alert.findFirst({ where: isDue, orderBy: [{ nextAttemptAt: "asc" }, { at: "asc" }] });
  if (!next) return undefined;
  const [leased] = await prisma.alert.updateManyAndReturn({
    where: { id: next.id, ...isDue },
    data: { attempts: { increment: 1 }, nextAttemptAt: new Date(now.getTime() + LEASE_MS) },
  });
  return leased;
}

function outcomeOf(attempts: number, error: string | null, now: Date): [Alert["delivery"], Date | null] {
  if (error === null) return ["sent", null];
  if (attempts >= MAX_ATTEMPTS) return ["failed", null];
  return ["pending", new Date(now.getTime() + Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (attempts - 1)))];
}

/** Sends what is due, oldest first, and stops at the first failure so as not to press a webhook that is down. */
export async function deliverAlerts(db: Queryable, clock: () => Date, stopping?: AbortSignal): Promise<void> {
  while (!stopping?.aborted) {
    const due = await leaseNext(db, clock());
    if (!due) return;
    const { webhookUrl } = await loadAlertSettings(db);
    const error = webhookUrl ? await postToWebhook(webhookUrl, due) : null;
    const [delivery, nextAttemptAt] = webhookUrl ? outcomeOf(due.attempts, error, clock()) : ["none", null];
    await db.prisma.alert.updateMany({ where: { id: due.id }, data: { delivery, nextAttemptAt, lastError: error } });
    if (error) return;
  }
}
