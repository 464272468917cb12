import { hash } from "node:crypto";
import { compareText } from "@/lib/common/lists";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { findDenialBursts, findFailedGuards, findRewrites } from "./find-incidents";
import { findLimitsNearlyUsed } from "./find-limits";
import { findOverspending } from "./find-overspending";
import { findBypasses, findWorkarounds } from "./find-permission-gaps";
import { findUncovered } from "./find-uncovered";
import type { Finding } from "./finding";
import { loadAlertSettings } from "./settings";

const idOf = (kind: Finding["kind"], about: unknown[]) => hash("sha1", JSON.stringify([kind, about]));

async function withoutCovered(db: Queryable, findings: Finding[]): Promise<Finding[]> {
  const coversOf = ({ kind, coveredBy = [] }: Finding) => coveredBy.map((about) => idOf(kind, about));
  const ids = findings.flatMap(coversOf);
  if (ids.length === 0) return findings;
  const raised = await db.query(sql`SELECT ${columns("alerts", "id")} FROM alerts WHERE id = ANY(${ids})`);
  const raisedIds = new Set(raised.map(({ id }) => id));
  return findings.filter((finding) => !coversOf(finding).some((id) => raisedIds.has(id)));
}

/** Stores an alert for each finding that has none yet. Only those raised while a webhook is set are sent to it. */
export async function raiseAlerts(db: Queryable, now: Date): Promise<void> {
  const { rewriteAboveUsd, denialsPerBurst, failedOpen, limitPercent, workaround, bypass, webhookUrl } =
    await loadAlertSettings(db);
  const findings = [
    ...(await findOverspending(db, now)),
    ...(rewriteAboveUsd === null ? [] : await findRewrites(db, rewriteAboveUsd, now)),
    ...(denialsPerBurst === null ? [] : await findDenialBursts(db, denialsPerBurst, now)),
    ...(failedOpen ? await findFailedGuards(db, now) : []),
    ...(limitPercent === null ? [] : await findLimitsNearlyUsed(db, limitPercent, now)),
    ...(workaround ? await findWorkarounds(db, now) : []),
    ...(bypass ? await findBypasses(db, now) : []),
    ...(await findUncovered(db, now)),
  ];
  if (findings.length === 0) return;
  const alerts = (await withoutCovered(db, findings)).map(({ about, coveredBy, isKeptFromWebhook, ...found }) => ({
    ...found,
    ...(webhookUrl && !isKeptFromWebhook ? { delivery: "pending", nextAttemptAt: now } : { delivery: "none" }),
    id: idOf(found.kind, about),
  }));
  // In one order, so that two processes cannot deadlock.
  await db.prisma.alert.createMany({ data: alerts.sort((a, b) => compareText(a.id, b.id)), skipDuplicates: true });
}
