import { fold, holds } from "@/lib/common/text-match";
import type { FacetsQuery, FacetValue } from "@/lib/model/api/facets";
import type { Page } from "@/lib/model/api/page";
import { type Facet, NO_VALUE } from "@/lib/model/facet";
import { columns, computed, countAs, orNull, type Queryable, type Sql, sql } from "@/lib/server/db";
import { BRANCHES, whereSessions } from "./where-sessions";

/** The rest are reached by typing. */
const MAX_VALUES = 100;

const VALUES: Record<Facet, Sql> = {
  project: sql`coalesce(s.project, ${NO_VALUE})`,
  branch: sql`unnest(${BRANCHES})`,
  person: sql`s.person_id`,
  model: sql`unnest(s.models)`,
};

export async function listFacetValues(db: Queryable, query: FacetsQuery): Promise<Page<FacetValue>> {
  const values = await db.query(sql`
    SELECT f.*, ${orNull(columns("people p", "name", "email"))}
    FROM (
      SELECT ${computed<{ value: string }>({ value: sql`value` })}, ${countAs("sessions")}
      FROM (SELECT ${VALUES[query.facet]} AS value FROM sessions s WHERE ${whereSessions(query)}) used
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
