import type { Filters } from "@/lib/model/api/filters";
import { NO_VALUE } from "@/lib/model/facet";
import { empty, type Sql, sql } from "@/lib/server/db";
import { billingOf } from "../billing";
import { equalsFilter, inTeams, overlapsFilter } from "../filters";

/** Every branch that `sessions s` was on. */
export const BRANCHES = sql`coalesce(nullif(s.branches, '{}'), ARRAY[coalesce(s.branch, ${NO_VALUE})])`;

/** Commands such as `claude plugin install` fire a SessionEnd and nothing else. Derive gives those no length. */
const IS_LONE_END = sql`(s.state = 'ended' AND s.started_at = s.last_at
  AND s.prompts + s.tool_calls = 0 AND s.sources IN ('{hook}', '{hook,otlp}'))`;

/** The first and last moment of `sessions s` within the period. It is in the teams that it had at those. */
export const endsWithin = ({ from, to }: Filters): Sql[] => [
  from ? sql`greatest(s.started_at, ${new Date(from)})` : sql`s.started_at`,
  to ? sql`least(s.last_at, ${new Date(Date.parse(to) - 1)})` : sql`s.last_at`,
];

function teamFilter({ team, ...period }: Filters): Sql {
  if (!team) return empty;
  const atEitherEnd = endsWithin(period).map((at) => inTeams(sql`s.session_id`, at, team));
  return sql`AND (${sql.join(atEitherEnd, " OR ")})`;
}

/** The filter bar as a condition on `sessions s`. A session is in a period if any part of it is. */
export function whereSessions(filters: Filters): Sql {
  return sql`(NOT ${IS_LONE_END}
    ${filters.from ? sql`AND s.last_at >= ${new Date(filters.from)}` : empty}
    ${filters.to ? sql`AND s.started_at < ${new Date(filters.to)}` : empty}
    ${equalsFilter(sql`s.project`, filters.project)}
    ${overlapsFilter(BRANCHES, filters.branch)}
    ${teamFilter(filters)}
    ${equalsFilter(billingOf("s"), filters.billing)}
    ${equalsFilter(sql`s.person_id`, filters.person)}
    ${equalsFilter(sql`s.session_id`, filters.session)}
    ${overlapsFilter(sql`s.models`, filters.model)})`;
}
