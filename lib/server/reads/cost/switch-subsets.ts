import type { SwitchSubset } from "@/lib/model/api/cost-rows";
import type { Filters } from "@/lib/model/api/filters";
import { type Sql, sql } from "@/lib/server/db";
import { whereFilters } from "../filters";

/** From this size on, a cold resume costs several times what a new session does. */
export const LARGE_CONTEXT_TOKENS = 50_000;

/** A headless resume announces the model it restores as a switch, from a default that never ran. */
const APPLIED = sql`(s.outcome = 'applied' AND NOT (s.kind = 'switch' AND s.source = 'resume'))`;

/** Conditions on `switches s`. A figure and the rows behind it share one, so they cannot disagree. */
export const SUBSETS: Record<SwitchSubset, Sql> = {
  applied: APPLIED,
  blocked: sql`s.outcome = 'blocked'`,
  compared: sql`(s.counted AND s.estimated_nanos IS NOT NULL AND s.actual_nanos IS NOT NULL)`,
  unsettled: sql`(s.counted AND s.written_tokens IS NULL)`,
  /** Both legs: the way back, and the switch that it undid. */
  "round-trips": sql`(s.kind = 'switch' AND ${APPLIED} AND s.source <> 'fallback' AND (s.round_trip OR (
    SELECT back.round_trip FROM switches back
    WHERE back.session_id = s.session_id AND (back.segment, back.position) > (s.segment, s.position)
      AND back.kind = 'switch' AND back.outcome = 'applied' AND back.source NOT IN ('resume', 'fallback')
    ORDER BY back.segment, back.position LIMIT 1)))`,
  cold: sql`(s.kind = 'resume' AND s.counted AND NOT s.warm AND s.context_tokens >= ${LARGE_CONTEXT_TOKENS})`,
};

export const whereSwitches = (filters: Filters): Sql => whereFilters(filters, { alias: "s", model: "to_name" });
