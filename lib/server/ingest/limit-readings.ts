import { LIMIT_WINDOWS } from "@/lib/model/plan-limits";
import type { RecordLine } from "@/lib/model/record";
import { type Db, type NewRow, sql } from "@/lib/server/db";
import { insertRows } from "@/lib/server/db/rows";
import type { Sender } from "@/lib/server/team";
import { rateLimitsOf } from "@/lib/sources/rate-limits";
import { BadLine } from "./check-line";
import { goneThrough, loadOwners, mayWrite } from "./session-owners";

type Window = Pick<NewRow<"limit_readings">, "windowName" | "usedPercent" | "resetsAt">;

/** A record of the status line. */
export interface Reading {
  line: number;
  sessionId: string;
  recordId: string;
  at: number;
  windows: Window[];
}

export const isReading = ({ source, payload }: RecordLine): boolean =>
  source === "collector" && payload.type === "limits";

export function toReading({ id, at, payload }: RecordLine, sessionId: string, line: number): Reading {
  const limits = rateLimitsOf(payload.rate_limits);
  const windows = LIMIT_WINDOWS.flatMap((windowName) => {
    const limit = limits[windowName];
    return limit ? { windowName, usedPercent: limit.used_percentage, resetsAt: limit.resets_at * 1000 } : [];
  });
  if (windows.length === 0) throw new BadLine("payload.rate_limits has no window with used_percentage and resets_at.");
  return { line, sessionId, recordId: id, at: Date.parse(at), windows };
}

/**
 * A reading is about a person's plan, so it stays out of the session's records: it opens no session and is no sign
 * of activity. It still names its session, with which it is deleted.
 */
export async function storeReadings(db: Db, sender: Sender, readings: Reading[]) {
  if (readings.length === 0) return { accepted: 0, refused: [] };
  const sessionIds = new Set(readings.map(({ sessionId }) => sessionId));
  const owners = await loadOwners(
    db,
    Array.from(sessionIds, (sessionId) => ({ sessionId, ids: [] })),
  );
  const mayStore = ({ sessionId }: Reading) => mayWrite(sender, owners.get(sessionId));
  const rows = readings
    .filter((reading) => mayStore(reading) && reading.at > goneThrough(owners.get(reading.sessionId)))
    .flatMap(({ sessionId, recordId, at, windows }) =>
      windows.map((window) => ({ sessionId, recordId, at, personId: sender.personId, ...window })),
    );
  const stored = await db.query(sql`
    WITH stored AS (${insertRows("limit_readings", rows)} ON CONFLICT DO NOTHING RETURNING session_id, record_id)
    SELECT DISTINCT * FROM stored`);
  return { accepted: stored.length, refused: readings.filter((reading) => !mayStore(reading)) };
}
