import type { MatrixCell, SwitchGroupRow, SwitchGroupsQuery, SwitchSums, SwitchTotals } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import type { Page } from "@/lib/model/api/page";
import type { SwitchGroup } from "@/lib/model/cost";
import { toUsd } from "@/lib/model/usage";
import {
  columns,
  computed,
  orNull,
  type Queryable,
  queryOne,
  type Row,
  type RowOf,
  type Sql,
  sql,
} from "@/lib/server/db";
import { columnOf } from "@/lib/server/db/schema";
import { rankedPage } from "../ranked-page";
import { teamOf } from "../teams";
import { estimateAdjustmentNanos } from "./repriced-estimates";
import { SUBSETS, whereSwitches } from "./switch-subsets";

const countOf = (subset: Sql) => sql`count(*) FILTER (WHERE ${subset})`;
const sumOf = (nanos: keyof Row<"switches">, subset: Sql) =>
  sql`sum(${sql.raw(columnOf(nanos))}) FILTER (WHERE ${subset})`;

const COUNTED_SUMS = computed<Record<"estimated" | "actual" | "extra", number | null>>({
  estimated: sumOf("estimatedNanos", sql`counted`),
  actual: sumOf("actualNanos", sql`counted`),
  extra: sumOf("extraNanos", sql`counted`),
});

const toDollars = ({ estimated, actual, extra }: RowOf<typeof COUNTED_SUMS>) => ({
  estimatedUsd: toUsd(estimated),
  actualUsd: toUsd(actual),
  extraUsd: toUsd(extra),
});

const SUBSET_COUNTS = computed<Record<"applied" | "compared" | "unsettled" | "blocked", number>>({
  applied: countOf(SUBSETS.applied),
  compared: countOf(SUBSETS.compared),
  unsettled: countOf(SUBSETS.unsettled),
  blocked: countOf(SUBSETS.blocked),
});

const SUBSET_SUMS = computed<
  Record<"comparedEstimated" | "comparedActual" | "unsettledEstimated" | "blockedEstimated", number | null>
>({
  comparedEstimated: sumOf("estimatedNanos", SUBSETS.compared),
  comparedActual: sumOf("actualNanos", SUBSETS.compared),
  unsettledEstimated: sumOf("estimatedNanos", SUBSETS.unsettled),
  blockedEstimated: sumOf("estimatedNanos", SUBSETS.blocked),
});

export async function getSwitchTotals(
  db: Queryable,
  filters: Filters,
  kind: "switch" | "resume",
): Promise<SwitchTotals> {
  const where = sql`kind = ${kind} AND ${whereSwitches(filters)}`;
  const row = await queryOne(
    db,
    sql`SELECT ${COUNTED_SUMS}, ${SUBSET_COUNTS}, ${SUBSET_SUMS} FROM switches s WHERE ${where}`,
  );
  const repricedNanos =
    row.comparedEstimated &&
    row.comparedEstimated + (await estimateAdjustmentNanos(db, sql`${where} AND ${SUBSETS.compared}`));
  return {
    applied: row.applied,
    ...toDollars(row),
    compared: {
      count: row.compared,
      estimatedUsd: toUsd(row.comparedEstimated),
      repricedUsd: toUsd(repricedNanos),
      actualUsd: toUsd(row.comparedActual),
    },
    unsettled: { count: row.unsettled, estimatedUsd: toUsd(row.unsettledEstimated) },
    blocked: { count: row.blocked, estimatedUsd: toUsd(row.blockedEstimated) },
  };
}

const GROUP_SUMS = sql`${computed<Pick<SwitchSums, "count" | "unsettled">>({ count: sql`count(*)`, unsettled: countOf(SUBSETS.unsettled) })},
  ${COUNTED_SUMS}`;
const toSums = (row: RowOf<typeof GROUP_SUMS>): SwitchSums => ({
  count: row.count,
  unsettled: row.unsettled,
  ...toDollars(row),
});

const appliedSwitches = (filters: Filters) =>
  sql`switches s WHERE kind = 'switch' AND ${SUBSETS.applied} AND ${whereSwitches(filters)}`;

/** Applied switches by the model left and the model taken. */
export async function getSwitchMatrix(db: Queryable, filters: Filters): Promise<MatrixCell[]> {
  const rows = await db.query(sql`
    SELECT ${columns("switches s", "fromName AS from", "toName AS to")}, ${GROUP_SUMS} FROM ${appliedSwitches(filters)}
    GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2`);
  return rows.map((row) => ({ from: row.from, to: row.to, ...toSums(row) }));
}

const GROUP_KEYS: Record<SwitchGroup, Sql> = {
  user: sql`s.person_id`,
  team: teamOf(sql`s.session_id`, sql`s.at`),
  source: sql`s.source`,
};

/** Applied switches by who or what made them, the highest extra cost first. */
export async function listSwitchGroups(db: Queryable, query: SwitchGroupsQuery): Promise<Page<SwitchGroupRow>> {
  const { window, pageOf } = rankedPage(query);
  const byPerson = query.groupBy === "user";
  const rows = await db.query(sql`
    SELECT g.*, ${orNull(columns("people p", "name"))}
    FROM (SELECT ${computed<{ key: string | null }>({ key: GROUP_KEYS[query.groupBy] })}, ${GROUP_SUMS} FROM ${appliedSwitches(query)} GROUP BY 1) g
    LEFT JOIN people p ON ${byPerson} AND p.id = g.key
    ORDER BY extra DESC NULLS LAST, count DESC, key ${window}`);
  return pageOf(rows.map((row) => ({ key: row.key, name: row.name, ...toSums(row) })));
}
