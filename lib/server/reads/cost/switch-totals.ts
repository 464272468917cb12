import type { MatrixCell, SwitchGroupRow, SwitchGroupsQuery, SwitchSums, SwitchTotals } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import type { Page } from "@/lib/model/api/page";
import { toUsd } from "@/lib/model/usage";
import { type Queryable, queryOne, sql } from "@/lib/server/db";
import { rankedPage } from "../ranked-page";
import { SUBSETS, whereSwitches } from "./switch-subsets";

type Nanos = number | null;
type Sums = Record<"estimated" | "actual" | "extra", Nanos>;

const COUNTED_SUMS = sql`
  sum(estimated_nanos) FILTER (WHERE counted) AS estimated,
  sum(actual_nanos) FILTER (WHERE counted) AS actual,
  sum(extra_nanos) FILTER (WHERE counted) AS extra`;

const toDollars = ({ estimated, actual, extra }: Sums) => ({
  estimatedUsd: toUsd(estimated),
  actualUsd: toUsd(actual),
  extraUsd: toUsd(extra),
});

type TotalsRow = Sums &
  Record<"applied" | "compared" | "unsettled" | "blocked", number> &
  Record<"comparedEstimated" | "comparedActual" | "unsettledEstimated" | "blockedEstimated", Nanos>;

export async function getSwitchTotals(
  db: Queryable,
  filters: Filters,
  kind: "switch" | "resume",
): Promise<SwitchTotals> {
  const { applied, compared, unsettled, blocked } = SUBSETS;
  const row = await queryOne<TotalsRow>(
    db,
    sql`
    SELECT ${COUNTED_SUMS},
      count(*) FILTER (WHERE ${applied}) AS applied,
      count(*) FILTER (WHERE ${compared}) AS compared,
      sum(estimated_nanos) FILTER (WHERE ${compared}) AS "comparedEstimated",
      sum(actual_nanos) FILTER (WHERE ${compared}) AS "comparedActual",
      count(*) FILTER (WHERE ${unsettled}) AS unsettled,
      sum(estimated_nanos) FILTER (WHERE ${unsettled}) AS "unsettledEstimated",
      count(*) FILTER (WHERE ${blocked}) AS blocked,
      sum(estimated_nanos) FILTER (WHERE ${blocked}) AS "blockedEstimated"
    FROM switches s WHERE kind = ${kind} AND ${whereSwitches(filters)}`,
  );
  return {
    applied: row.applied,
    ...toDollars(row),
    compared: { count: row.compared, estimatedUsd: toUsd(row.comparedEstimated), actualUsd: toUsd(row.comparedActual) },
    unsettled: { count: row.unsettled, estimatedUsd: toUsd(row.unsettledEstimated) },
    blocked: { count: row.blocked, estimatedUsd: toUsd(row.blockedEstimated) },
  };
}

type GroupSums = Sums & Pick<SwitchSums, "count" | "unsettled">;

const GROUP_SUMS = sql`count(*), count(*) FILTER (WHERE ${SUBSETS.unsettled}) AS unsettled, ${COUNTED_SUMS}`;
const toSums = (row: GroupSums): SwitchSums => ({ count: row.count, unsettled: row.unsettled, ...toDollars(row) });

const appliedSwitches = (filters: Filters) =>
  sql`switches s WHERE kind = 'switch' AND ${SUBSETS.applied} AND ${whereSwitches(filters)}`;

/** Applied switches by the model left and the model taken. */
export async function getSwitchMatrix(db: Queryable, filters: Filters): Promise<MatrixCell[]> {
  const rows = await db.query<GroupSums & Pick<MatrixCell, "from" | "to">>(sql`
    SELECT from_name AS "from", to_name AS "to", ${GROUP_SUMS} FROM ${appliedSwitches(filters)}
    GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2`);
  return rows.map((row) => ({ from: row.from, to: row.to, ...toSums(row) }));
}

/** Applied switches by who or what made them, the highest extra cost first. */
export async function listSwitchGroups(db: Queryable, query: SwitchGroupsQuery): Promise<Page<SwitchGroupRow>> {
  const { window, pageOf } = rankedPage(query);
  const byPerson = query.groupBy === "user";
  const rows = await db.query<GroupSums & Pick<SwitchGroupRow, "key" | "name">>(sql`
    SELECT g.*, p.name
    FROM (SELECT ${byPerson ? sql`person_id` : sql`source`} AS key, ${GROUP_SUMS} FROM ${appliedSwitches(query)} GROUP BY 1) g
    LEFT JOIN people p ON ${byPerson} AND p.id = g.key
    ORDER BY extra DESC NULLS LAST, count DESC, key ${window}`);
  return pageOf(rows.map((row) => ({ key: row.key, name: row.name, ...toSums(row) })));
}
