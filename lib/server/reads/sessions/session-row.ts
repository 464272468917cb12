import type { Session } from "@/lib/model/api/sessions";
import { toUsd } from "@/lib/model/usage";
import { type Sql, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { contentExpiredAt } from "../content-expired";
import { type CaveatSums, caveatsOf, toCaveat } from "../cost/caveats";
import { statusAt } from "./status";

export interface SessionRow extends Omit<Session, "startedAt" | "lastAt" | "costUsd" | "caveats" | "estimatedUsd"> {
  startedAt: Date;
  lastAt: Date;
  costNanos: number | null;
  caveats: CaveatSums[];
  estimatedNanos: number | null;
}

/** A content column of `sessions s`, or null for a viewer who may not read it. */
export const ifReadable = (viewer: Viewer, column: Sql): Sql =>
  sql`CASE WHEN ${mayRead(viewer, sql`s.session_id`)} THEN ${column} END`;

/** The select list for a SessionRow, from `sessions s LEFT JOIN people p`. */
export function sessionColumns(viewer: Viewer, now: Date): Sql {
  return sql`
    s.session_id AS id, ${mayRead(viewer, sql`s.session_id`)} AS readable, ${ifReadable(viewer, sql`s.title`)} AS title,
    ${contentExpiredAt(sql`s.session_id`, sql`s.started_at`)} AS "contentExpired",
    s.project, s.branch, s.person_id AS "personId", p.name AS "personName", ${statusAt(now)} AS status,
    s.started_at AS "startedAt", s.last_at AS "lastAt", s.active_ms AS "activeMs", s.models, s.sources,
    s.is_fork AS "isFork", s.events, s.prompts, s.tool_calls AS "toolCalls", s.failed_tool_calls AS "failedToolCalls",
    s.subagents, s.blocks, s.switches, s.resumes, s.compactions,
    CASE WHEN s.input IS NOT NULL THEN json_build_object(
      'input', s.input, 'output', s.output, 'cacheRead', s.cache_read,
      'cacheWrite5m', s.cache_write_5m, 'cacheWrite1h', s.cache_write_1h) END AS tokens,
    s.cost_nanos AS "costNanos", s.unpriced_tokens AS "unpricedTokens", s.estimated_nanos AS "estimatedNanos",
    ${caveatsOf(sql`s.session_id`)} AS caveats`;
}

export function toSession<Row extends SessionRow>(row: Row) {
  const { startedAt, lastAt, costNanos, caveats, estimatedNanos, ...rest } = row;
  return {
    ...rest,
    startedAt: startedAt.toISOString(),
    lastAt: lastAt.toISOString(),
    costUsd: toUsd(costNanos),
    caveats: caveats.map(toCaveat),
    estimatedUsd: toUsd(estimatedNanos),
  };
}
