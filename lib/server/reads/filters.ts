import type { Filters } from "@/lib/model/api/filters";
import { type FilterValues, NO_VALUE, valuesOf } from "@/lib/model/facet";
import { empty, join, raw, type Sql, sql } from "@/lib/server/db";
import { billingOf } from "./billing";
import { teamPasses } from "./teams";

interface Columns {
  /** The alias of a per-segment table: one with session_id, at, person_id, project and branch. */
  alias: string;
  /** The table's own model column. Without one, the model filter keeps the sessions that used that model. */
  model?: string;
  /** The table has its own `credential`. Without one, the billing filter goes by the session's latest. */
  hasCredential?: boolean;
}

/** Keeps the rows that have any of the values. Holds when no filter is set. */
export function equalsFilter(column: Sql, filter: FilterValues | undefined): Sql {
  const values = valuesOf(filter);
  const named = values.filter((value) => value !== NO_VALUE);
  const tests = [
    ...(named.length > 0 ? [sql`${column} IN (${join(named, ", ")})`] : []),
    ...(values.includes(NO_VALUE) ? [sql`${column} IS NULL`] : []),
  ];
  return tests.length > 0 ? sql`AND (${join(tests, " OR ")})` : empty;
}

/** The same for a column that holds an array. */
export function overlapsFilter(column: Sql, filter: FilterValues | undefined): Sql {
  const values = valuesOf(filter);
  return values.length > 0 ? sql`AND ${column} && ${values}::text[]` : empty;
}

/**
 * One condition for all of the filter bar, TRUE when nothing is set:
 * sql`SELECT … FROM blocks b WHERE ${whereFilters(filters, { alias: "b", model: "model" })}`.
 */
export function whereFilters(filters: Filters, { alias, model, hasCredential }: Columns): Sql {
  const column = (name: string) => raw(`${alias}.${name}`);
  const conditions = [
    filters.from ? sql`AND ${column("at")} >= ${new Date(filters.from)}` : empty,
    filters.to ? sql`AND ${column("at")} < ${new Date(filters.to)}` : empty,
    equalsFilter(column("project"), filters.project),
    equalsFilter(column("branch"), filters.branch),
    equalsFilter(column("person_id"), filters.person),
    equalsFilter(column("session_id"), filters.session),
    model ? equalsFilter(column(model), filters.model) : sessionUsed(column("session_id"), filters.model),
    hasCredential
      ? equalsFilter(billingOf(alias), filters.billing)
      : sessionBilled(column("session_id"), filters.billing),
    filters.team ? sql`AND ${inTeams(column("session_id"), column("at"), filters.team)}` : empty,
  ];
  return sql`(TRUE ${join(conditions, " ")})`;
}

export const inTeams = (sessionId: Sql, at: Sql, teams: FilterValues): Sql =>
  teamPasses(sessionId, at, (team) => equalsFilter(team, teams));

function sessionBilled(sessionId: Sql, billing: FilterValues | undefined): Sql {
  if (valuesOf(billing).length === 0) return empty;
  return sql`AND EXISTS (
    SELECT FROM sessions paid WHERE paid.session_id = ${sessionId} ${equalsFilter(billingOf("paid"), billing)})`;
}

function sessionUsed(sessionId: Sql, model: FilterValues | undefined): Sql {
  if (valuesOf(model).length === 0) return empty;
  return sql`AND EXISTS (
    SELECT FROM sessions used WHERE used.session_id = ${sessionId} ${overlapsFilter(sql`used.models`, model)})`;
}
