import type { CostReport, ReportQuery } from "@/lib/model/api/cost";
import { describeRates } from "@/lib/model/rates-in-use";
import type { Queryable } from "@/lib/server/db";
import { listCostGroups, type Reader } from "./groups";
import { getCostReview } from "./review";

const EVERY_ROW = 2 ** 31;

export async function getCostReport(db: Queryable, reader: Reader, query: ReportQuery, now: Date): Promise<CostReport> {
  const [review, { items }] = await Promise.all([
    getCostReview(db, reader.personId, query, now),
    listCostGroups(db, reader, { ...query, limit: EVERY_ROW }),
  ]);
  return { query, note: describeRates(review.rates), ...review, items };
}
