import { sumOf } from "@/lib/common/lists";
import type { BlockSummary, BlockSummaryQuery } from "@/lib/model/api/blocks";
import { computed, type Queryable, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { loadMarks } from "@/lib/server/watch/expected-blocks";
import { stepText, type TimeStep, timeStep } from "../local-day";
import { blockCounts, whereBlocks } from "./where-blocks";

type Key = BlockSummary["trend"][number]["key"];

/** The totals are the trend's own rows added up, so the two always agree. */
export async function summariseBlocks(db: Queryable, viewer: Viewer, query: BlockSummaryQuery): Promise<BlockSummary> {
  const marks = await loadMarks(db);
  const group = computed<{ step: TimeStep; key: Key }>({
    step: timeStep(query),
    key: sql`CASE WHEN outage THEN 'outage' ELSE by END`,
  });
  const rows = await db.query(sql`
    SELECT ${group}, ${blockCounts(marks)}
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
