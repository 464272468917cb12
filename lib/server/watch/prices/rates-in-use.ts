import type { RatesInUse } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import { LIST_PRICES } from "@/lib/pricing";
import { columns, computed, countAs, type Queryable, queryOne, sql } from "@/lib/server/db";
import { usageIn } from "@/lib/server/reads/cost/usage";
import { loadPriceBook } from ".";

/** The sessions whose rows have earlier prices, and wait to be derived again. */
export async function countRepricing(db: Queryable): Promise<number> {
  const { version } = await loadPriceBook(db);
  const { count } = await queryOne(
    db,
    sql`
    SELECT ${countAs("count")} FROM sessions
    WHERE session_id IN (SELECT session_id FROM pending) AND input IS NOT NULL AND derive_version NOT LIKE ${`%.${version}`}`,
  );
  return count;
}

const FIRST_AND_LAST = computed<Record<"first" | "last", Date>>({ first: sql`min(at)`, last: sql`max(at)` });

/** The entries that priced the models in use, between the first and the last request of each. */
async function listPricePeriods(db: Queryable, filters: Filters) {
  const { book, hasOwnRates } = await loadPriceBook(db);
  if (!hasOwnRates) return [];
  const used = await db.query(sql`
    SELECT ${columns("requests usage", "model")}, ${FIRST_AND_LAST} FROM ${usageIn(filters)} usage GROUP BY 1 ORDER BY 1`);
  return used.flatMap(({ model, first, last }) => {
    const begun = book.periodsOf(model).filter(({ fromMs }) => fromMs <= last.getTime());
    return begun.filter((_, index) => (begun[index - 1]?.fromMs ?? Infinity) > first.getTime()).reverse();
  });
}

export async function getRatesInUse(db: Queryable, filters: Filters): Promise<RatesInUse> {
  const [periods, repricing] = await Promise.all([listPricePeriods(db, filters), countRepricing(db)]);
  const contracts = new Set(periods.flatMap(({ own }) => own ?? []));
  return {
    listAsOf: LIST_PRICES.asOf,
    hasListPrices: periods.length === 0 || periods.some(({ own, discount }) => !own && !discount?.percent),
    contracts: Array.from(contracts, ({ model, from }) => ({ model, from })),
    discounts: [...new Set(periods.flatMap(({ discount }) => (discount?.percent ? discount : [])))],
    repricing,
  };
}
