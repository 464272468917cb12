import { z } from "zod";
import { groupBy } from "@/lib/common/lists";
import type { Edit, EditsQuery } from "@/lib/model/api/changes";
import type { Page } from "@/lib/model/api/page";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { readSpans } from "@/lib/server/store";
import { toolSections } from "@/lib/sources/detail/tool-sections";
import { recordsOf } from "../timeline/span-records";
import { type Call, editedPath, folderOf, IS_EDIT, listCalls, shownPath } from "./calls";

/** The edits of one segment, with the diffs that their stored payloads give. */
async function withDiffs(db: Queryable, sessionId: string, calls: (Call & Pick<Edit, "path">)[]): Promise<Edit[]> {
  const number = calls[0]?.segment ?? 0;
  const [segment] = await readSpans(db, sessionId, { from: number, to: number });
  const spans = new Map(segment?.spans.map((span) => [span.id, span]));
  const placed = calls.flatMap(({ spanId }) => {
    const span = spans.get(spanId);
    return span && segment ? { span, segment } : [];
  });
  const recordsFor = await recordsOf(db, sessionId, placed);
  return calls.map(({ spanId, at, tool, path, edit, linesAdded, linesRemoved }) => {
    const span = spans.get(spanId);
    const diff = span && toolSections(span, recordsFor(span)).findLast((section) => section.type === "diff");
    return {
      spanId,
      at: at.toISOString(),
      tool,
      subagent: spans.get(span?.parentId ?? "")?.name ?? null,
      path,
      created: edit === "create",
      added: linesAdded,
      removed: linesRemoved,
      lines: linesAdded === 0 && linesRemoved === 0 ? [] : (diff?.lines ?? []),
    };
  });
}

/** Oldest first. The cursor is the number already served. */
export async function listEdits(db: Queryable, sessionId: string, query: EditsQuery): Promise<Page<Edit>> {
  const served = decodeCursor(query.cursor, z.int32().nonnegative()) ?? 0;
  const folder = await folderOf(db, sessionId);
  const edits = (await listCalls(db, sessionId, IS_EDIT))
    .map((call) => {
      const path = editedPath(call, folder);
      return { ...call, path: path ? shownPath(path, folder) : null };
    })
    .filter(({ path }) => query.path === undefined || path === query.path);
  const { items: calls, nextCursor } = toPage(edits.slice(served), query.limit, () => served + query.limit);
  const items: Edit[] = [];
  for (const own of groupBy(calls, ({ segment }) => `${segment}`).values())
    items.push(...(await withDiffs(db, sessionId, own)));
  return { items, nextCursor };
}
