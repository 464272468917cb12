import type { BlockGroup, BlockGroupsQuery } from "@/lib/model/api/blocks";
import type { Page } from "@/lib/model/api/page";
import { columns, computed, orNull, type Queryable, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { loadMarks, markId } from "@/lib/server/watch/expected-blocks";
import { rankedPage } from "../ranked-page";
import { blockCounts, groupKey, inGrouping, whereBlocks } from "./where-blocks";

/** Groups with the most unexpected blocks come first. */
export async function groupBlocks(db: Queryable, viewer: Viewer, query: BlockGroupsQuery): Promise<Page<BlockGroup>> {
  const { groupBy } = query;
  const marks = await loadMarks(db);
  const { window, pageOf } = rankedPage(query);
  const group = computed<{ key: string | null; firstAt: Date; lastAt: Date }>({
    key: sql`${groupKey(groupBy, viewer)} COLLATE "C"`,
    firstAt: sql`min(at)`,
    lastAt: sql`max(at)`,
  });
  const rows = await db.query(sql`
    SELECT groups.*, ${orNull(columns("people", "name"))} FROM (
      SELECT ${group}, ${blockCounts(marks)}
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
