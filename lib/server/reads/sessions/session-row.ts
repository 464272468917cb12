import type { Session } from "@/lib/model/api/sessions";
import { toUsd } from "@/lib/model/usage";
import { columns, computed, orNull, type Row, type RowOf, raw, type Sql, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { billingOf } from "../billing";
import { type CaveatSums, caveatsOf, toCaveat } from "../cost/caveats";
import { teamOf } from "../teams";
import { statusAt } from "./status";

/** A content column of `sessions s`, or null for a viewer who may not read it. */
export const ifReadable = <Name extends "title" | "cwd">(viewer: Viewer, name: Name) =>
  computed<Pick<Row<"sessions">, Name>>({
    [name]: sql`CASE WHEN ${mayRead(viewer, sql`s.session_id`)} THEN s.${raw(name)} END`,
  } as Record<Name, Sql>);

const STORED = sql`
  ${columns("sessions s", "sessionId AS id", "project", "branch", "personId", "startedAt", "lastAt", "activeMs")},
  ${columns("sessions s", "models", "sources", "isFork", "events", "prompts", "toolCalls", "failedToolCalls")},
  ${columns("sessions s", "subagents", "blocks", "switches", "resumes", "compactions")},
  ${columns("sessions s", "costNanos", "unpricedTokens", "estimatedNanos")},
  ${orNull(columns("people p", "name AS personName"))}`;

/** The select list for `toSession`, from `sessions s LEFT JOIN people p`. */
export function sessionColumns(viewer: Viewer, now: Date) {
  const others = computed<
    Pick<Session, "readable" | "contentExpired" | "status" | "tokens" | "waiting" | "team" | "billing"> & {
      caveats: CaveatSums[];
    }
  >({
    readable: mayRead(viewer, sql`s.session_id`),
    contentExpired: sql`EXISTS (
      SELECT FROM session_owners x WHERE x.session_id = s.session_id AND x.content_expired_through >= s.started_at)`,
    status: statusAt(now),
    team: teamOf(sql`s.session_id`, sql`s.started_at`),
    billing: billingOf("s"),
    waiting: sql`CASE WHEN s.waiting_since IS NOT NULL AND ${statusAt(now)} = 'waiting' THEN json_build_object(
      'since', s.waiting_since, 'tool', s.waiting_tool, 'spanId', s.waiting_span_id,
      'summary', CASE WHEN ${mayRead(viewer, sql`s.session_id`)} THEN (
        SELECT c.summary FROM tool_calls c WHERE c.session_id = s.session_id AND c.span_id = s.waiting_span_id
        ORDER BY c.segment DESC LIMIT 1) END) END`,
    tokens: sql`CASE WHEN s.input IS NOT NULL THEN json_build_object(
      'input', s.input, 'output', s.output, 'cacheRead', s.cache_read,
      'cacheWrite5m', s.cache_write_5m, 'cacheWrite1h', s.cache_write_1h) END`,
    caveats: caveatsOf(sql`s.session_id`),
  });
  return sql`${STORED}, ${ifReadable(viewer, "title")}, ${others}`;
}

export function toSession<Found extends RowOf<ReturnType<typeof sessionColumns>>>(row: Found) {
  const { startedAt, lastAt, waiting, costNanos, caveats, estimatedNanos, ...rest } = row;
  return {
    ...rest,
    startedAt: startedAt.toISOString(),
    lastAt: lastAt.toISOString(),
    waiting: waiting && { ...waiting, since: new Date(waiting.since).toISOString() },
    costUsd: toUsd(costNanos),
    caveats: caveats.map(toCaveat),
    estimatedUsd: toUsd(estimatedNanos),
  };
}
