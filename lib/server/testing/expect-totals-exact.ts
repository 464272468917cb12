import { deepStrictEqual } from "node:assert";
import { type Db, type Sql, sql } from "@/lib/server/db";
import { AMOUNTS, totalsIn } from "@/lib/server/store/spend-totals";

const SUMS = sql.raw([...AMOUNTS, "requests", "unpriced_tokens"].map((name) => `sum(${name}) AS ${name}`).join(", "));

/** What reads take as the spend across sessions is what the sessions' own buckets add up to. */
export async function expectTotalsExact(db: Db): Promise<void> {
  const sumsOf = (rows: Sql) => db.query(sql`SELECT at, model, ${SUMS} FROM ${rows} part GROUP BY 1, 2 ORDER BY 1, 2`);
  deepStrictEqual(await sumsOf(totalsIn(sql`TRUE`)), await sumsOf(sql`usage_buckets`));
}
