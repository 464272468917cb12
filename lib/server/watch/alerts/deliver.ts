import { DAY_MS, HOUR_MS } from "@/lib/common/time";
import type { Alert } from "@/lib/model/api/alerts";
import type { Queryable } from "@/lib/server/db";
import { loadAlertSettings } from "./settings";
import { type Failure, postToWebhook } from "./webhook";

/** Longer than one attempt can take. */
const LEASE_MS = 60_000;
const FIRST_PAUSE_MS = 15_000;
const LONGEST_PAUSE_MS = HOUR_MS;
/** An alert that is older than this is tried once more, and no longer. */
const PATIENCE_MS = DAY_MS;

/**
 * An alert that has been tried stays first in line, so its pause holds for all. The update checks its condition again
 * under the row's lock, so only one process gets each alert.
 */
async function leaseNext({ prisma }: Queryable, now: Date) {
  const next = await prisma.alert.findFirst({
    where: { nextAttemptAt: { not: null } },
    orderBy: [{ attempts: "desc" }, { at: "asc" }, { id: "asc" }],
  });
  if (!next) return undefined;
  const [leased] = await prisma.alert.updateManyAndReturn({
    where: { id: next.id, nextAttemptAt: { lte: now } },
    data: { attempts: { increment: 1 }, nextAttemptAt: new Date(now.getTime() + LEASE_MS) },
  });
  return leased;
}

function outcomeOf(
  { attempts, at }: { attempts: number; at: Date },
  failure: Failure | null,
  now: Date,
): [Alert["delivery"], Date | null] {
  if (!failure) return ["sent", null];
  if (failure.retryAfterMs === null || now.getTime() - at.getTime() > PATIENCE_MS) return ["failed", null];
  const pauseMs = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (attempts - 1));
  return ["pending", new Date(now.getTime() + Math.max(pauseMs, Math.min(failure.retryAfterMs, PATIENCE_MS)))];
}

/** Sends what is due, oldest first, and stops at the first failure so as not to press a webhook that is down. */
export async function deliverAlerts(db: Queryable, clock: () => Date, stopping?: AbortSignal): Promise<void> {
  while (!stopping?.aborted) {
    const due = await leaseNext(db, clock());
    if (!due) return;
    const { webhookUrl } = await loadAlertSettings(db);
    const alert = { ...due, kind: due.kind as Alert["kind"] };
    const failure = webhookUrl ? await postToWebhook(webhookUrl, alert, clock()) : null;
    const [delivery, nextAttemptAt] = webhookUrl ? outcomeOf(due, failure, clock()) : ["none", null];
    const lastError = failure?.reason ?? null;
    await db.prisma.alert.updateMany({ where: { id: due.id }, data: { delivery, nextAttemptAt, lastError } });
    if (failure) return;
  }
}

/** A pause that one webhook asked for does not hold for the next. */
export async function endPause({ prisma }: Queryable, now: Date): Promise<void> {
  const where = { nextAttemptAt: { gt: new Date(now.getTime() + LEASE_MS) } };
  await prisma.alert.updateMany({ where, data: { nextAttemptAt: now } });
}
