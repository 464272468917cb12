import type { FacetsQuery, FacetValue } from "@/lib/model/api/facets";
import type { Page } from "@/lib/model/api/page";
import { type Facet, NO_VALUE } from "@/lib/model/facet";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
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
  // A model is shown as "Opus 4.5" and stored as claude-opus-4-5.
  const text = query.facet === "model" ? query.q?.replace(/[ .]/g, "-") : query.q;
  const label =
    query.facet === "model" ? sql`translate(f.value, ' .', '--')` : sql`coalesce(p.name || ' ' || p.email, f.value)`;
  const items = await db.query<FacetValue>(sql`
    SELECT f.value, p.name, f.sessions
    FROM (
      SELECT value, count(*) AS sessions
      FROM (SELECT ${VALUES[query.facet]} AS value FROM sessions s WHERE ${whereSessions(query)}) used
      GROUP BY value
    ) f LEFT JOIN people p ON ${query.facet === "person"} AND p.id = f.value
    WHERE strpos(lower(${label}), lower(${text ?? ""})) > 0
    ORDER BY f.sessions DESC, f.value LIMIT ${MAX_VALUES}`);
  return { items, nextCursor: null };
}
