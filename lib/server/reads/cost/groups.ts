import type { CostQuery, CostRow } from "@/lib/model/api/cost";
import { type CostGroup, NO_WRITE } from "@/lib/model/cost";
import { columns, computed, empty, orNull, type Queryable, type Select, type Sql, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { usageByCarried } from "../context/buckets";
import { dateOfMidnight, localMidnight } from "../local-day";
import { rankedPage } from "../ranked-page";
import { withTeam } from "../teams";
import { usageByPullRequest } from "./pull-requests";
import { SPEND_SUMS, toSpend, usageIn } from "./usage";

export const CAUSE_KEY = sql`coalesce(cause, ${NO_WRITE})`;

const KEYS: Record<Exclude<CostGroup, "day">, Sql> = {
  model: sql`model`,
  project: sql`project`,
  branch: sql`branch`,
  team: sql`team`,
  billing: sql`billing`,
  user: sql`person_id`,
  cause: CAUSE_KEY,
  subagent: sql`agent_type`,
  session: sql`session_id`,
  skill: sql`carried`,
  mcpServer: sql`carried`,
  pullRequest: sql`pull_request`,
};

/** The groupings whose key is no column of the usage itself. */
const USAGE: Partial<Record<CostGroup, typeof usageIn>> = {
  team: (filters) => withTeam(usageIn(filters)),
  skill: (filters) => usageByCarried(filters, "skill"),
  mcpServer: (filters) => usageByCarried(filters, "mcpServer"),
  pullRequest: usageByPullRequest,
};

export type Reader = Pick<Viewer, "personId" | "role">;

type GroupNames = Pick<CostRow, "key" | "name" | "personId" | "readable">;

/** What a row of `g` is called, and the join that gives it. */
function namesOf(groupBy: CostGroup, viewer: Reader): [Select<GroupNames>, Sql] {
  if (groupBy === "user") {
    const names = sql`${computed<Pick<CostRow, "key" | "personId">>({ key: sql`coalesce(p.email, g.id)`, personId: sql`g.id` })},
      ${orNull(columns("people p", "name"))}`;
    return [names, sql`LEFT JOIN people p ON p.id = g.id`];
  }
  if (groupBy === "session") {
    const readable = mayRead(viewer, sql`s.session_id`);
    const name = sql`CASE WHEN ${readable} THEN s.title END`;
    const names = sql`${computed<Omit<GroupNames, "personId">>({ key: sql`g.id`, readable, name })},
      ${orNull(columns("sessions s", "personId"))}`;
    return [names, sql`LEFT JOIN sessions s ON s.session_id = g.id`];
  }
  const key = sql`${groupBy === "day" ? dateOfMidnight(sql`g.id`) : sql`g.id`}::text`;
  return [computed<Omit<GroupNames, "readable">>({ key, name: sql`NULL`, personId: sql`NULL` }), empty];
}

/** Spend by one dimension. Every request falls in exactly one row, so each grouping has the same total. */
export async function listCostGroups(db: Queryable, viewer: Reader, query: Omit<CostQuery, "format">) {
  const { groupBy } = query;
  const { window, pageOf } = rankedPage(query);
  const key = groupBy === "day" ? localMidnight(sql`at`, query.tz) : KEYS[groupBy];
  // Nearly every repository has a `main`.
  const project = groupBy === "branch" ? sql`CASE WHEN branch IS NOT NULL THEN project END` : sql`NULL::text`;
  const order = groupBy === "day" ? sql`id` : sql`"costNanos" DESC, id, project`;
  const usage = USAGE[groupBy]?.(query) ?? usageIn(query);
  const [names, join] = namesOf(groupBy, viewer);
  const rows = await db.query(sql`
    WITH g AS (
      SELECT ${key} AS id, ${computed<Pick<CostRow, "project">>({ project })}, ${SPEND_SUMS} FROM ${usage} usage
      GROUP BY 1, 2 ORDER BY ${order} ${window}
    )
    SELECT g.*, ${names} FROM g ${join} ORDER BY ${order}`);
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
