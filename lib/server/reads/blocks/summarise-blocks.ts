import { sumOf } from "@/lib/common/lists";
import type { BlockSummary, BlockSummaryQuery } from "@/lib/model/api/blocks";
import { type Queryable, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { loadMarks } from "@/lib/server/watch/expected-blocks";
import { stepText, type TimeStep, timeStep } from "../time-step";
import { isExpected, whereBlocks } from "./where-blocks";

type Key = BlockSummary["trend"][number]["key"];
type Row = Record<"blocks" | "unexpected" | "workarounds", number> & { step: TimeStep; key: Key };

/** The totals are the trend's own rows added up, so the two always agree. */
export async function summariseBlocks(db: Queryable, viewer: Viewer, query: BlockSummaryQuery): Promise<BlockSummary> {
  const marks = await loadMarks(db);
  const step = timeStep(query);
  const rows = await db.query<Row>(sql`
    SELECT ${step} AS step, CASE WHEN outage THEN 'outage' ELSE by END AS key, count(*) AS blocks,
      count(*) FILTER (WHERE NOT ${isExpected(marks)}) AS unexpected,
      count(*) FILTER (WHERE aftermath = 'workaround') AS workarounds
    FROM blocks b WHERE ${whereBlocks(query, viewer, marks)} GROUP BY 1, 2 ORDER BY 1, 2`);

  return {
    blocks: sumOf(rows, (row) => row.blocks),
    unexpected: sumOf(rows, (row) => row.unexpected),
    workarounds: sumOf(rows, (row) => row.workarounds),
    outages: sumOf(rows, (row) => (row.key === "outage" ? row.blocks : 0)),
    trend: rows.map(({ step, key, blocks }) => ({
      at: stepText(step),
      key,
      value: blocks,
    })),
  };
}
