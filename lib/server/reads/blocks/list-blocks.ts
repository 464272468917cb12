import type { Block, BlocksQuery } from "@/lib/model/api/blocks";
import type { Moment } from "@/lib/model/api/cost-rows";
import type { Page } from "@/lib/model/api/page";
import { type Queryable, sql } from "@/lib/server/db";
import type { CsvColumns } from "@/lib/server/http/csv";
import type { Viewer } from "@/lib/server/team";
import { loadMarks } from "@/lib/server/watch/expected-blocks";
import { equalsFilter } from "../filters";
import { listMoments } from "../moments";
import { isExpected, whereBlocks } from "./where-blocks";

type Described = Omit<Block, keyof Moment>;
type Stored = Omit<Described, "toolUseId" | "permissionMode"> &
  Record<"tool_use_id" | "permission_mode", string | null> & { readable: boolean };

function describe(row: Stored): Described {
  const { id, kind, event, by, inferred, outage, tool, layer, aftermath, expected, model, evidence } = row;
  const content = <Value>(value: Value) => (row.readable ? value : null);
  return {
    id,
    kind,
    event,
    by,
    inferred,
    outage,
    tool,
    layer,
    aftermath,
    expected,
    model,
    evidence,
    toolUseId: row.tool_use_id,
    permissionMode: row.permission_mode,
    shape: content(row.shape) ?? tool ?? kind,
    summary: content(row.summary),
    reason: content(row.reason),
    rule: content(row.rule),
    hook: content(row.hook),
    candidates: content(row.candidates),
  };
}

export async function listBlocks(
  db: Queryable,
  viewer: Viewer,
  query: BlocksQuery & { id?: string },
): Promise<Page<Block>> {
  const marks = await loadMarks(db);
  const sort = query.sort ?? (query.session ? "time" : "recent");
  const listing = {
    from: sql`(SELECT *, ${isExpected(marks)} AS expected FROM blocks b) b`,
    where: sql`${whereBlocks(query, viewer, marks)} ${equalsFilter(sql`b.id`, query.id)}`,
    spanId: sql`span_id`,
    cost: sql`0`,
  };
  return listMoments(db, viewer, { ...query, sort }, listing, describe);
}

export const BLOCK_COLUMNS: CsvColumns<Block> = {
  time: (block) => block.at,
  kind: (block) => block.kind,
  by: (block) => block.by,
  inferred: (block) => block.inferred,
  classifier_outage: (block) => block.outage,
  tool: (block) => block.tool,
  attempt: (block) => block.summary,
  reason: (block) => block.reason,
  rule: (block) => block.rule,
  hook: (block) => block.hook,
  settings_file: (block) => [...new Set(block.candidates?.map((candidate) => candidate.path))].join(" or "),
  aftermath: (block) => block.aftermath,
  expected: (block) => block.expected,
  person: (block) => block.person,
  project: (block) => block.project,
  branch: (block) => block.branch,
  session: (block) => block.sessionId,
  id: (block) => block.id,
};
