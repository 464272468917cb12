import { compareText, groupBy, sumOf } from "@/lib/common/lists";
import type { LimitUse } from "@/lib/model/api/limits";
import { NO_VALUE } from "@/lib/model/facet";
import { type LimitWindow, WINDOW_MS } from "@/lib/model/plan-limits";
import { columns, type Queryable, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { usageIn } from "../cost/usage";
import { ifReadable } from "../sessions/session-row";
import { listPastWindows } from "./history";
import { isSameReset, loadReadings } from "./readings";

const NOTHING: LimitUse = { period: null, readings: [], sessions: [], models: [], avoidable: [], unpricedTokens: 0 };

/** A request that is known to run on an API key uses no plan. */
function loadUsage(db: Queryable, viewer: Viewer, from: string, to: string) {
  return db.query(sql`
    SELECT ${columns("sessions s", "sessionId AS id", "project")}, ${ifReadable(viewer, "title")},
      ${columns("usage_buckets u", "model", "cause", "costNanos", "avoidableNanos", "unpricedTokens")}
    FROM (
      SELECT session_id, model, cause, sum(cost_nanos) AS cost_nanos, sum(avoidable_nanos) AS avoidable_nanos,
        sum(unpriced_tokens) AS unpriced_tokens
      FROM ${usageIn({ from, to, person: viewer.personId, billing: ["subscription", NO_VALUE] })} usage GROUP BY 1, 2, 3
    ) u JOIN sessions s USING (session_id)`);
}

type Usage = Awaited<ReturnType<typeof loadUsage>>[number];

/** Anthropic does not say how requests count against a limit, so their API prices stand in for that. */
function sharesOf(usage: Usage[]): Pick<LimitUse, "sessions" | "models" | "avoidable"> {
  const total = sumOf(usage, (row) => row.costNanos);
  if (total <= 0) return NOTHING;
  const ranked = (keyOf: (row: Usage) => string | undefined, field: "costNanos" | "avoidableNanos" = "costNanos") =>
    Array.from(groupBy(usage, keyOf), ([key, rows]) => ({
      key,
      ...rows[0],
      share: sumOf(rows, (row) => row[field]) / total,
    }))
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share || compareText(a.key, b.key));
  const causes = ranked((row) => row.cause ?? undefined, "avoidableNanos").map(({ cause, share }) => ({
    cause,
    share,
  }));
  return {
    sessions: ranked((row) => row.id).map(({ id, title, project, share }) => ({ id, title, project, share })),
    models: ranked((row) => row.model).map(({ model, share }) => ({ model, share })),
    avoidable: [...causes, { cause: null, share: 1 - sumOf(causes, ({ share }) => share) }],
  };
}

/** How one of the viewer's windows filled, and what filled it. */
export async function getLimitUse(
  db: Queryable,
  viewer: Viewer,
  { window, resetsAt: asked }: { window: LimitWindow; resetsAt?: string },
): Promise<LimitUse> {
  const named = asked ?? (await listPastWindows(db, viewer.personId, { window, limit: 1 })).items[0]?.resetsAt;
  if (!named) return NOTHING;
  const resetMs = Date.parse(named);
  const [startsAt, resetsAt] = [new Date(resetMs - WINDOW_MS[window]).toISOString(), new Date(resetMs).toISOString()];
  const [readings, usage] = await Promise.all([
    loadReadings(db, viewer.personId, window, resetMs),
    loadUsage(db, viewer, startsAt, resetsAt),
  ]);
  const { sessions, models, avoidable } = sharesOf(usage);
  return {
    period: { startsAt, resetsAt },
    readings: readings
      .filter((reading) => isSameReset(reading.resetsAt, resetMs))
      .filter(({ usedPercent }, index, all) => usedPercent !== all[index - 1]?.usedPercent)
      .map(({ at, usedPercent }) => ({ at: new Date(at).toISOString(), usedPercent })),
    sessions,
    models,
    avoidable,
    unpricedTokens: sumOf(usage, (row) => row.unpricedTokens),
  };
}
