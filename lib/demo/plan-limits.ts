import { byTime } from "@/lib/common/lists";
import { HOUR_MS } from "@/lib/common/time";
import type { CollectorEvent } from "@/lib/model/collector-event";
import { LIMIT_WINDOWS, type LimitWindow, type RateLimits, WINDOW_MS } from "@/lib/model/plan-limits";
import type { RecordLine } from "@/lib/model/record";
import type { DemoSession } from "./types";

/** The plan is sized so that the fullest window of each kind gets this far. */
const FULLEST_PERCENT: Record<LimitWindow, number> = { five_hour: 94, seven_day: 34 };

interface PaidRequest {
  sessionId: string;
  at: number;
  usd: number;
}

const requestsOf = ({ id, observations }: DemoSession): PaidRequest[] =>
  observations.flatMap(({ atMs, payload: { cost_usd: usd } }) =>
    typeof usd === "number" ? { sessionId: id, at: atMs, usd } : [],
  );

/** A window opens in the hour of the first request after the last one's reset. */
function fill(window: LimitWindow, requests: PaidRequest[]): RateLimits[] {
  let open = { resetMs: 0, usd: 0 };
  const states = requests.map(({ at, usd }) => {
    if (at >= open.resetMs) open = { resetMs: at - (at % HOUR_MS) + WINDOW_MS[window], usd: 0 };
    open = { ...open, usd: open.usd + usd };
    return open;
  });
  const fullest = states.reduce((most, { usd }) => Math.max(most, usd), 0);
  return states.map(({ resetMs, usd }) => ({
    [window]: { used_percentage: Math.round((FULLEST_PERCENT[window] * usd) / fullest), resets_at: resetMs / 1000 },
  }));
}

/** What a subscriber's status line would have recorded in these sessions. */
export function limitRecordsOf(sessions: DemoSession[]): RecordLine[] {
  const requests = sessions.flatMap(requestsOf).sort(byTime);
  const windows = LIMIT_WINDOWS.map((window) => fill(window, requests));
  const last = new Map<string, string>();
  return requests.flatMap(({ sessionId, at }, index): RecordLine[] => {
    const limits: RateLimits = Object.assign({}, ...windows.map((states) => states[index]));
    if (last.get(sessionId) === JSON.stringify(limits)) return [];
    last.set(sessionId, JSON.stringify(limits));
    const payload: CollectorEvent = { type: "limits", session_id: sessionId, rate_limits: limits };
    return [{ id: `limits-${index}`, at: new Date(at).toISOString(), source: "collector", payload }];
  });
}
