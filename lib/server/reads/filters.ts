import type { Filters } from "@/lib/model/api/filters";
import { NO_VALUE } from "@/lib/model/facet";
import { empty, join, raw, type Sql, sql } from "@/lib/server/db";

interface Columns {
  /** The alias of a per-segment table: one with session_id, at, person_id, project and branch. */
  alias: string;
  /** The table's own model column. Without one, the model filter keeps the sessions that used that model. */
  model?: string;
}

/** Holds when no filter is set. */
export function equalsFilter(column: Sql, value: string | undefined): Sql {
  if (value === undefined) return empty;
  return value === NO_VALUE ? sql`AND ${column} IS NULL` : sql`AND ${column} = ${value}`;
}

/**
 * One condition for all of the filter bar, TRUE when nothing is set:
 * sql`SELECT … FROM blocks b WHERE ${whereFilters(filters, { alias: "b", model: "model" })}`.
 */
export function whereFilters(filters: Filters, { alias, model }: Columns): Sql {
  const column = (name: string) => raw(`${alias}.${name}`);
  const conditions = [
    filters.from ? sql`AND ${column("at")} >= ${new Date(filters.from)}` : empty,
    filters.to ? sql`AND ${column("at")} < ${new Date(filters.to)}` : empty,
    equalsFilter(column("project"), filters.project),
    equalsFilter(column("branch"), filters.branch),
    equalsFilter(column("person_id"), filters.person),
    equalsFilter(column("session_id"), filters.session),
    model ? equalsFilter(column(model), filters.model) : sessionUsed(column("session_id"), filters.model),
  ];
  return sql`(TRUE ${join(conditions, " ")})`;
}

function sessionUsed(sessionId: Sql, model: string | undefined): Sql {
  if (model === undefined) return empty;
  return sql`AND EXISTS (SELECT 1 FROM sessions used WHERE used.session_id = ${sessionId} AND ${model} = ANY (used.models))`;
}
