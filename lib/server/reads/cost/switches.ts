import type { Moment, SwitchesQuery, SwitchRow } from "@/lib/model/api/cost-rows";
import type { Page } from "@/lib/model/api/page";
import { toUsd } from "@/lib/model/usage";
import { empty, type Queryable, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { equalsFilter } from "../filters";
import { listMoments } from "../moments";
import { SUBSETS, whereSwitches } from "./switch-subsets";

type Stored = Pick<SwitchRow, "kind" | "source" | "outcome" | "warm" | "ttl" | "pricing" | "counted"> &
  Record<"from_model" | "to_model" | "from_name" | "to_name" | "requested_model" | "blocked_by", string | null> &
  Record<"context_tokens" | "idle_seconds" | "written_tokens", number | null> &
  Record<"estimated_nanos" | "actual_nanos" | "extra_nanos", number | null> & { round_trip: boolean };

function describe(row: Stored): Omit<SwitchRow, keyof Moment> {
  return {
    kind: row.kind,
    from: row.from_model,
    to: row.to_model,
    fromName: row.from_name,
    toName: row.to_name,
    requested: row.requested_model,
    source: row.source,
    outcome: row.outcome,
    blockedBy: row.blocked_by,
    contextTokens: row.context_tokens,
    warm: row.warm,
    ttl: row.ttl,
    idleSeconds: row.idle_seconds,
    estimatedUsd: toUsd(row.estimated_nanos),
    pricing: row.pricing,
    counted: row.counted,
    writtenTokens: row.written_tokens,
    actualUsd: toUsd(row.actual_nanos),
    extraUsd: toUsd(row.extra_nanos),
    roundTrip: row.round_trip,
  };
}

export function listSwitches(db: Queryable, viewer: Viewer, query: SwitchesQuery): Promise<Page<SwitchRow>> {
  const where = sql`${whereSwitches(query)}
    ${query.kind === "all" ? empty : sql`AND kind = ${query.kind}`}
    ${query.only ? sql`AND ${SUBSETS[query.only]}` : empty}
    ${equalsFilter(sql`source`, query.source)}
    ${equalsFilter(sql`from_name`, query.fromModel)}`;
  const cost =
    query.only === "blocked"
      ? sql`coalesce(estimated_nanos, 0)`
      : sql`CASE WHEN counted THEN coalesce(actual_nanos, estimated_nanos, 0) ELSE -1 END`;
  return listMoments(db, viewer, query, { from: sql`switches s`, where, spanId: sql`id`, cost }, describe);
}
