import { fold, holds } from "@/lib/common/text-match";
import type { FacetsQuery, FacetValue } from "@/lib/model/api/facets";
import type { Filters } from "@/lib/model/api/filters";
import type { Page } from "@/lib/model/api/page";
import { type Facet, NO_VALUE } from "@/lib/model/facet";
import { columns, computed, countAs, orNull, type Queryable, type Sql, sql } from "@/lib/server/db";
import { billingOf } from "../billing";
import { teamOf } from "../teams";
import { BRANCHES, endsWithin, whereSessions } from "./where-sessions";

/** The rest are reached by typing. */
const MAX_VALUES = 100;

function teamsOfSession(filters: Filters): Sql {
  const teams = endsWithin(filters).map((at) => sql`coalesce(${teamOf(sql`s.session_id`, at)}, ${NO_VALUE})`);
  return sql`unnest(ARRAY(SELECT ${sql.join(teams, " UNION SELECT ")}))`;
}

const valuesIn = (filters: Filters): Record<Facet, Sql> => ({
  project: sql`coalesce(s.project, ${NO_VALUE})`,
  branch: sql`unnest(${BRANCHES})`,
  person: sql`s.person_id`,
  model: sql`unnest(s.models)`,
  team: teamsOfSession(filters),
  billing: sql`coalesce(${billingOf("s")}, ${NO_VALUE})`,
});

export async function listFacetValues(db: Queryable, query: FacetsQuery): Promise<Page<FacetValue>> {
  const values = await db.query(sql`
    SELECT f.*, ${orNull(columns("people p", "name", "email"))}
    FROM (
      SELECT ${computed<{ value: string }>({ value: sql`value` })}, ${countAs("sessions")}
      FROM (SELECT ${valuesIn(query)[query.facet]} AS value FROM sessions s WHERE ${whereSessions(query)}) used
      GROUP BY value
    ) f LEFT JOIN people p ON ${query.facet === "person"} AND p.id = f.value
    ORDER BY f.sessions DESC, f.value LIMIT ${query.q ? null : MAX_VALUES}`);
  // A model is shown as "Opus 4.5" and stored as claude-opus-4-5.
  const spelt = (text: string) => (query.facet === "model" ? text.replace(/[ .]/g, "-") : text);
  const needle = fold(spelt(query.q ?? ""));
  const items = values
    .filter(({ value, name, email }) => holds(spelt(email === null ? value : `${name} ${email}`), needle))
    .slice(0, MAX_VALUES)
    .map(({ email: _email, ...item }) => item);
  return { items, nextCursor: null };
}
