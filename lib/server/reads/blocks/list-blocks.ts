import type { Block, BlocksQuery } from "@/lib/model/api/blocks";
import { columns, computed, type Queryable, type RowOf, sql } from "@/lib/server/db";
import type { CsvColumns } from "@/lib/server/http/csv";
import type { Viewer } from "@/lib/server/team";
import { loadMarks } from "@/lib/server/watch/expected-blocks";
import { fields } from "../csv-columns";
import { equalsFilter } from "../filters";
import { listMoments } from "../moments";
import { isExpected, whereBlocks } from "./where-blocks";

const FIGURES = columns(
  "blocks b",
  "id",
  "kind",
  "event",
  "by",
  "inferred",
  "outage",
  "layer",
  "aftermath",
  "evidence",
);
const CALL = columns("blocks b", "tool", "toolUseId", "model", "permissionMode");
const CONTENT = columns("blocks b", "shape", "summary", "reason", "rule", "hook", "candidates");
const WITHHELD: RowOf<typeof CONTENT> = {
  shape: null,
  summary: null,
  reason: null,
  rule: null,
  hook: null,
  candidates: null,
};

export async function listBlocks(db: Queryable, viewer: Viewer, query: BlocksQuery & { id?: string }) {
  const marks = await loadMarks(db);
  const sort = query.sort ?? (query.session ? "time" : "recent");
  const listing = {
    from: sql`blocks b`,
    select: sql`${FIGURES}, ${CALL}, ${CONTENT}, ${computed<{ expected: boolean }>({ expected: isExpected(marks) })}`,
    where: sql`${whereBlocks(query, viewer, marks)} ${equalsFilter(sql`b.id`, query.id)}`,
  };
  return listMoments(db, viewer, { ...query, sort }, listing, (stored) => {
    const block = stored.readable ? stored : { ...stored, ...WITHHELD };
    return { ...block, shape: block.shape ?? block.tool ?? block.kind };
  });
}

export const BLOCK_COLUMNS: CsvColumns<Block> = {
  time: (block) => block.at,
  ...fields<Block>("kind", "by", "inferred"),
  classifier_outage: (block) => block.outage,
  tool: (block) => block.tool,
  attempt: (block) => block.summary,
  ...fields<Block>("reason", "rule", "hook"),
  settings_file: (block) => [...new Set(block.candidates?.map((candidate) => candidate.path))].join(" or "),
  ...fields<Block>("aftermath", "expected", "person", "project", "branch"),
  session: (block) => block.sessionId,
  id: (block) => block.id,
  team: (block) => block.team,
};
