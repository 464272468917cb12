import type { Filters } from "@/lib/model/api/filters";
import { NO_VALUE } from "@/lib/model/facet";
import { empty, type Sql, sql } from "@/lib/server/db";
import { equalsFilter, overlapsFilter } from "../filters";

/** Every branch that `sessions s` was on. */
export const BRANCHES = sql`coalesce(nullif(s.branches, '{}'), ARRAY[coalesce(s.branch, ${NO_VALUE})])`;

/** Commands such as `claude plugin install` fire a SessionEnd and nothing else. Derive gives those no length. */
const IS_LONE_END = sql`(s.state = 'ended' AND s.started_at = s.last_at
  AND s.prompts + s.tool_calls = 0 AND s.sources IN ('{hook}', '{hook,otlp}'))`;

/** The filter bar as a condition on `sessions s`. A session is in a period if any part of it is. */
export function whereSessions(filters: Filters): Sql {
  return sql`(NOT ${IS_LONE_END}
    ${filters.from ? sql`AND s.last_at >= ${new Date(filters.from)}` : empty}
    ${filters.to ? sql`AND s.started_at < ${new Date(filters.to)}` : empty}
    ${equalsFilter(sql`s.project`, filters.project)}
    ${overlapsFilter(BRANCHES, filters.branch)}
    ${equalsFilter(sql`s.person_id`, filters.person)}
    ${equalsFilter(sql`s.session_id`, filters.session)}
    ${overlapsFilter(sql`s.models`, filters.model)})`;
}
