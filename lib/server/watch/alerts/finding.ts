import { HOUR_MS } from "@/lib/common/time";
import type { Alert } from "@/lib/model/api/alerts";
import { type Sql, sql } from "@/lib/server/db";

/** Long enough for a laptop that was briefly offline. Anything older is history, and raises nothing. */
const LIVE_MS = 6 * HOUR_MS;
/** A sender's clock may run a little ahead. */
const AHEAD_MS = 10 * 60_000;

export interface Finding extends Pick<Alert, "kind" | "title" | "text" | "path"> {
  /** The same for every sighting of one thing. */
  about: unknown[];
  /** The `about` of other alerts, any of which makes this one needless. */
  coveredBy?: unknown[][];
  at: Date;
  sessionId?: string;
  personId?: string;
  isKeptFromWebhook?: boolean;
}

export const liveSince = (now: Date) => new Date(now.getTime() - LIVE_MS);

/** Whether a row named `r` is recent enough to raise an alert. */
export const isLive = (now: Date): Sql =>
  sql`r.at >= ${liveSince(now)} AND r.at <= ${new Date(now.getTime() + AHEAD_MS)}`;

/** The recent rows of a table that meet a condition. An import has transcripts alone, so its rows are left out. */
export function liveRows(table: Sql, condition: Sql, now: Date): Sql {
  return sql`(
    SELECT r.*, people.name AS person
    FROM ${table} r JOIN sessions s ON s.session_id = r.session_id LEFT JOIN people ON people.id = r.person_id
    WHERE ${isLive(now)} AND s.sources && '{hook,otlp}' AND ${condition})`;
}
