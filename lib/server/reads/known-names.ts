import type { KnownName, NameKind } from "@/lib/model/names";
import { LIST_PRICES } from "@/lib/pricing";
import { columns, type Queryable, type Sql, sql } from "@/lib/server/db";

const people = (where: Sql) =>
  sql`SELECT ${columns("people p", "id AS value", "name", "email")} FROM people p WHERE ${where} ORDER BY email`;

const QUERIES: Record<NameKind, Sql> = {
  project: sql`SELECT DISTINCT project AS value FROM sessions WHERE project IS NOT NULL ORDER BY 1`,
  team: sql`
    SELECT value FROM (
      SELECT unnest(teams) AS value FROM (SELECT DISTINCT teams FROM sessions) reported
      UNION SELECT team FROM team_memberships
    ) named WHERE value <> '' ORDER BY 1`,
  person: people(sql`TRUE`),
  model: sql`SELECT DISTINCT model AS value FROM usage_buckets ORDER BY 1`,
};

export const LISTED_MODELS: KnownName[] = Array.from(
  new Set(LIST_PRICES.prices.map(({ model }) => model)),
  (value) => ({ value }),
);

/** All of a kind that the record, the people or the price list name. */
export async function listKnownNames(db: Queryable, kind: NameKind): Promise<KnownName[]> {
  const names = await db.query<KnownName>(QUERIES[kind]);
  if (kind !== "model") return names;
  return [...LISTED_MODELS, ...names.filter(({ value }) => !LISTED_MODELS.some((listed) => listed.value === value))];
}

export const listPeopleWithSessions = (db: Queryable): Promise<KnownName[]> =>
  db.query(people(sql`p.id IN (SELECT DISTINCT person_id FROM sessions)`));
