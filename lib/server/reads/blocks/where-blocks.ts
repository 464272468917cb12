import { fold } from "@/lib/common/text-match";
import type { BlockFilters } from "@/lib/model/api/blocks";
import { BLOCK_GROUPINGS, type BlockGrouping } from "@/lib/model/block";
import { isFacet, valuesOf } from "@/lib/model/facet";
import { computed, empty, type Sql, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { type Mark, markIdOf } from "@/lib/server/watch/expected-blocks";
import { equalsFilter, whereFilters } from "../filters";
import { teamOf } from "../teams";

const COLUMNS: Record<BlockGrouping, Sql> = {
  rule: sql`b.rule`,
  hook: sql`b.hook`,
  shape: sql`b.shape`,
  project: sql`b.project`,
  team: teamOf(sql`b.session_id`, sql`b.at`),
  person: sql`b.person_id`,
};

/** A group's key as this viewer may know it. Filters compare with this too, so that they cannot probe for content. */
export function groupKey(grouping: BlockGrouping, viewer: Viewer): Sql {
  if (isFacet(grouping)) return COLUMNS[grouping];
  const hidden = grouping === "shape" ? sql`coalesce(b.tool, b.kind)` : sql`NULL`;
  return sql`CASE WHEN ${mayRead(viewer, sql`b.session_id`)} THEN ${COLUMNS[grouping]} ELSE ${hidden} END`;
}

/** Only blocks by a rule are grouped by rule, and only those by a hook by hook. */
export const inGrouping = (grouping: BlockGrouping): Sql =>
  grouping === "rule" || grouping === "hook" ? sql`AND b.by = ${grouping}` : empty;

/** The ids of the marks that would cover a block of `blocks b`. With `marks`, only the kinds of id that they have. */
export function markIdsOfBlock(marks?: Mark[]): Sql {
  const ids = BLOCK_GROUPINGS.flatMap((grouping) =>
    [null, COLUMNS.project]
      .filter((project) => marks?.some((mark) => mark.grouping === grouping && !mark.project === !project) ?? true)
      .map((project) => markIdOf(grouping, COLUMNS[grouping], project)),
  );
  return sql`ARRAY[${sql.join(ids)}]`;
}

/** A way around a block is never what was expected of it. */
export function isExpected(marks: Mark[]): Sql {
  if (marks.length === 0) return sql`FALSE`;
  const ids = sql`${marks.map((mark) => mark.id)}::text[]`;
  return sql`(b.aftermath IS DISTINCT FROM 'workaround' AND (
    ${markIdsOfBlock(marks)} && ${ids} OR EXISTS (
      SELECT FROM expected_blocks e WHERE e.session_id = b.session_id AND block_id = b.id AND mark_id = ANY (${ids}))))`;
}

const mentions = (text: string, viewer: Viewer): Sql =>
  sql`AND strpos(b.folded, ${fold(text)}) > 0 AND ${mayRead(viewer, sql`b.session_id`)}`;

/** For the table `blocks b`. */
export function whereBlocks(filters: BlockFilters, viewer: Viewer, marks: Mark[]): Sql {
  const groups = (["rule", "hook", "shape"] as const)
    .filter((grouping) => filters[grouping] !== undefined)
    .map((grouping) => sql`${inGrouping(grouping)} ${equalsFilter(groupKey(grouping, viewer), filters[grouping])}`);
  const byDecider = equalsFilter(sql`b.by`, filters.by);
  return sql.join(
    [
      whereFilters(filters, { alias: "b", model: "model" }),
      valuesOf(filters.by).includes("outage") ? sql`AND (b.outage OR (TRUE ${byDecider}))` : byDecider,
      equalsFilter(sql`b.kind`, filters.kind),
      equalsFilter(sql`b.tool`, filters.tool),
      equalsFilter(sql`b.aftermath`, filters.aftermath),
      filters.expected === undefined ? empty : sql`AND ${isExpected(marks)} = ${filters.expected}`,
      filters.q === undefined ? empty : mentions(filters.q, viewer),
      ...groups,
    ],
    " ",
  );
}

/** For a group of `blocks b`. */
export const blockCounts = (marks: Mark[]) =>
  computed<{ blocks: number; unexpected: number; workarounds: number }>({
    blocks: sql`count(*)`,
    unexpected: sql`count(*) FILTER (WHERE NOT ${isExpected(marks)})`,
    workarounds: sql`count(*) FILTER (WHERE aftermath = 'workaround')`,
  });
