import type { CostReport, ReportQuery } from "@/lib/model/api/cost";
import { API_PRICES_NOTE } from "@/lib/model/cost";
import type { Queryable } from "@/lib/server/db";
import { getAdviceFor } from "./advice";
import { listCostGroups, type Reader } from "./groups";
import { getCostSummary } from "./summary";

const EVERY_ROW = 2 ** 31;

export async function getCostReport(db: Queryable, reader: Reader, query: ReportQuery, now: Date): Promise<CostReport> {
  const [summary, { items }, advice] = await Promise.all([
    getCostSummary(db, query, now),
    listCostGroups(db, reader, { ...query, limit: EVERY_ROW }),
    getAdviceFor(db, reader.personId, query, now),
  ]);
  return { query, note: API_PRICES_NOTE, ...summary, items, advice };
}
