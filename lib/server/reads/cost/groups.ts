import type { CostQuery, CostRow } from "@/lib/model/api/cost";
import type { Page } from "@/lib/model/api/page";
import { type CostGroup, NO_WRITE } from "@/lib/model/cost";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { dateOfMidnight, localMidnight } from "../local-day";
import { rankedPage } from "../ranked-page";
import { SPEND_SUMS, type SpendSums, spendIn, toSpend, usageIn } from "./usage";

export const CAUSE_KEY = sql`coalesce(cause, ${NO_WRITE})`;

const KEYS: Record<Exclude<CostGroup, "day">, Sql> = {
  model: sql`model`,
  project: sql`project`,
  branch: sql`branch`,
  user: sql`person_id`,
  cause: CAUSE_KEY,
  subagent: sql`agent_type`,
  session: sql`session_id`,
};

export type Reader = Pick<Viewer, "personId" | "role">;
type Row = SpendSums & Pick<CostRow, "key" | "name" | "personId" | "project" | "readable">;

function named(groupBy: CostGroup, viewer: Reader): Sql {
  if (groupBy === "user") {
    return sql`coalesce(p.email, g.id) AS key, p.name, g.id AS "personId" FROM g LEFT JOIN people p ON p.id = g.id`;
  }
  const key = groupBy === "day" ? dateOfMidnight(sql`g.id`) : sql`g.id`;
  if (groupBy !== "session") return sql`${key}::text AS key, NULL AS name, NULL AS "personId" FROM g`;
  const readable = mayRead(viewer, sql`s.session_id`);
  return sql`g.id AS key, ${readable} AS readable, CASE WHEN ${readable} THEN s.title END AS name,
    s.person_id AS "personId" FROM g LEFT JOIN sessions s ON s.session_id = g.id`;
}

/** Spend by one dimension. Every request falls in exactly one row, so each grouping has the same total. */
export async function listCostGroups(
  db: Queryable,
  viewer: Reader,
  query: Omit<CostQuery, "format">,
): Promise<Page<CostRow>> {
  const { groupBy } = query;
  const { window, pageOf } = rankedPage(query);
  const key = groupBy === "day" ? localMidnight(sql`at`, query.tz) : KEYS[groupBy];
  const usage = groupBy === "day" || groupBy === "model" ? spendIn(query) : usageIn(query);
  // Nearly every repository has a `main`.
  const project = groupBy === "branch" ? sql`CASE WHEN branch IS NOT NULL THEN project END` : sql`NULL::text`;
  const order = groupBy === "day" ? sql`id` : sql`"costNanos" DESC, id, project`;
  const rows = await db.query<Row>(sql`
    WITH g AS (
      SELECT ${key} AS id, ${project} AS project, ${SPEND_SUMS} FROM ${usage} usage
      GROUP BY 1, 2 ORDER BY ${order} ${window}
    )
    SELECT g.*, ${named(groupBy, viewer)} ORDER BY ${order}`);
  const items = rows.map(({ key, name, personId, project, readable, ...sums }) => ({
    key,
    name,
    personId,
    project,
    readable,
    ...toSpend(sums),
  }));
  return pageOf(items);
}
