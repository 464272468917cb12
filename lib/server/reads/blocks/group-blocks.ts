import type { BlockGroup, BlockGroupsQuery } from "@/lib/model/api/blocks";
import type { Page } from "@/lib/model/api/page";
import { type Queryable, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { loadMarks, markId } from "@/lib/server/watch/expected-blocks";
import { rankedPage } from "../ranked-page";
import { groupKey, inGrouping, isExpected, whereBlocks } from "./where-blocks";

type Row = Omit<BlockGroup, "firstAt" | "lastAt" | "mark" | "markedIn"> & { firstAt: Date; lastAt: Date };

/** Groups with the most unexpected blocks come first. */
export async function groupBlocks(db: Queryable, viewer: Viewer, query: BlockGroupsQuery): Promise<Page<BlockGroup>> {
  const { groupBy } = query;
  const marks = await loadMarks(db);
  const { window, pageOf } = rankedPage(query);
  const rows = await db.query<Row>(sql`
    SELECT groups.*, people.name FROM (
      SELECT ${groupKey(groupBy, viewer)} COLLATE "C" AS key, count(*) AS blocks,
        count(*) FILTER (WHERE NOT ${isExpected(marks)}) AS unexpected,
        count(*) FILTER (WHERE aftermath = 'workaround') AS workarounds,
        min(at) AS "firstAt", max(at) AS "lastAt"
      FROM blocks b WHERE ${whereBlocks(query, viewer, marks)} ${inGrouping(groupBy)} GROUP BY 1
    ) groups LEFT JOIN people ON ${groupBy === "person"} AND people.id = groups.key
    ORDER BY unexpected DESC, blocks DESC, key ${window}`);
  return pageOf(
    rows.map((row) => {
      const { key } = row;
      const own = key === null ? [] : marks.filter(({ id, project }) => id === markId(groupBy, key, project));
      const mark = own.find(({ project }) => project === null) ?? own.find(({ project }) => project === query.project);
      return {
        ...row,
        firstAt: row.firstAt.toISOString(),
        lastAt: row.lastAt.toISOString(),
        mark: mark ? { note: mark.note, by: mark.by, at: mark.at.toISOString(), project: mark.project } : null,
        markedIn: own.flatMap(({ project }) => project ?? []).sort(),
      };
    }),
  );
}
