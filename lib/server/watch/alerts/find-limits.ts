import { HOUR_MS, MINUTE_MS } from "@/lib/common/time";
import { WINDOW_NAMES } from "@/lib/model/plan-limits";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { isSameReset, loadReadings } from "@/lib/server/reads/limits/readings";
import { type Finding, isLive } from "./finding";

/** The webhook's reader may be in any zone, so no time of day is given. */
function timeLeft(ms: number): string {
  const minutes = Math.ceil(ms / MINUTE_MS);
  return minutes < 120 ? `${minutes} min` : `${Math.round(ms / HOUR_MS)} hours`;
}

/** Raised once for each window, while it is open. */
export async function findLimitsNearlyUsed(db: Queryable, fromPercent: number, now: Date): Promise<Finding[]> {
  const candidates = await db.query(sql`
    SELECT DISTINCT ${columns("limit_readings r", "personId", "windowName")}, ${columns("people p", "name", "role")}
    FROM limit_readings r JOIN people p ON p.id = r.person_id
    WHERE ${isLive(now)} AND r.used_percent >= ${fromPercent} AND r.resets_at > ${now}`);
  const findings: Finding[] = [];
  for (const { personId, windowName, name, role } of candidates) {
    const readings = await loadReadings(db, personId, windowName, now.getTime());
    const last = readings.at(-1);
    if (!last || last.usedPercent < fromPercent || last.resetsAt <= now.getTime()) continue;
    const first = readings.find(
      ({ resetsAt, usedPercent }) => isSameReset(resetsAt, last.resetsAt) && usedPercent >= fromPercent,
    );
    findings.push({
      kind: "limit",
      about: [personId, windowName, first?.resetsAt],
      at: new Date(last.at),
      sessionId: last.sessionId,
      personId,
      // The webhook is the owners'.
      isKeptFromWebhook: role !== "owner",
      title: `${WINDOW_NAMES[windowName]}: ${Math.floor(last.usedPercent)}% used`,
      text: `${name} had used this much of their plan ${timeLeft(last.resetsAt - last.at)} before the window resets.`,
      path: `/cost/limits?window=${windowName}`,
    });
  }
  return findings;
}
