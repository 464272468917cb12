import { compareText, groupBy } from "@/lib/common/lists";
import type { CostReview, SplitRow } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import type { Split } from "@/lib/model/cost";
import { columns, computed, orNull, type Queryable, queryOne, sql } from "@/lib/server/db";
import { withTeam } from "../teams";
import { getAdviceFor } from "./advice";
import { getCostSummary, periodBefore } from "./summary";
import { addSums, SPEND_SUMS, toSpend, usageIn } from "./usage";

const KEYS = computed<Record<Split, string | null>>({
  team: sql`team`,
  user: sql`person_id`,
  project: sql`project`,
  model: sql`model`,
});

/** One pass gives the total and every split, so they agree even while requests arrive. */
function sumByEveryKey(db: Queryable, filters: Filters) {
  return db.query(sql`
    SELECT g.*, ${orNull(columns("people p", "name"))}
    FROM (SELECT ${KEYS}, ${SPEND_SUMS} FROM ${withTeam(usageIn(filters))} usage GROUP BY 1, 2, 3, 4) g
    LEFT JOIN people p ON p.id = g."user"`);
}
type Sums = Awaited<ReturnType<typeof sumByEveryKey>>;

function splitRows(split: Split, current: Sums, earlier: Sums | null): SplitRow[] {
  const isCurrent = new Set(current);
  const groups = groupBy([...current, ...(earlier ?? [])], (sums) => JSON.stringify(sums[split]));
  const rows = Array.from(groups.values(), (group): SplitRow => {
    const spendIn = (wanted: boolean) => toSpend(addSums(group.filter((sums) => isCurrent.has(sums) === wanted)));
    const { costUsd, subscriptionUsd, requests, unpricedTokens } = spendIn(true);
    const [first] = group;
    const previousUsd = earlier && spendIn(false).costUsd;
    return {
      key: first[split],
      name: split === "user" ? first.name : null,
      costUsd,
      previousUsd,
      subscriptionUsd,
      requests,
      unpricedTokens,
    };
  });
  return rows.sort((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0) || compareText(a.key ?? "", b.key ?? ""));
}

const FIRST_SPEND = sql`SELECT ${computed<{ at: Date | null }>({ at: sql`min(at)` })} FROM usage_buckets`;

/** All that the Cost summary shows. */
export async function getCostReview(db: Queryable, personId: string, filters: Filters, now: Date): Promise<CostReview> {
  const before = periodBefore(filters, now);
  const [current, earlier, advice, first] = await Promise.all([
    sumByEveryKey(db, filters),
    before && sumByEveryKey(db, { ...filters, ...before }),
    getAdviceFor(db, personId, filters, now),
    queryOne(db, FIRST_SPEND),
  ]);
  const totals = { spend: toSpend(addSums(current)), earlier: toSpend(addSums(earlier ?? [])) };
  const by = (split: Split) => splitRows(split, current, earlier);
  return {
    ...(await getCostSummary(db, filters, now, totals)),
    splits: { team: by("team"), user: by("user"), project: by("project"), model: by("model") },
    recordedFrom: first.at?.toISOString() ?? null,
    advice,
  };
}
