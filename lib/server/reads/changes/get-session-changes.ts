import { groupBy } from "@/lib/common/lists";
import type { ChangedFile, Changes } from "@/lib/model/api/changes";
import { type ChangedFiles, changedFilesOf } from "@/lib/rules/reach/changed-files";
import { COMMAND_TOOLS, traceAlone } from "@/lib/rules/reach/effects";
import { covers, type FileSet } from "@/lib/rules/reach/shell/file-set";
import { EDIT_TOOLS } from "@/lib/rules/rule";
import { computed, type Queryable, queryOne, sql } from "@/lib/server/db";
import { type Call, editedPath, folderOf, HAS_NO_DIFF, IS_EDIT, listCalls, shownPath } from "./calls";
import { getGitOperations } from "./git-operations";
import { countsOf, summedCounts } from "./line-counts";

/** Commands are followed here and not in derive, so that ingest pays nothing for it. */
function possibleChangesOf(calls: Call[], folder: string | null): (Call & ChangedFiles)[] {
  const known = new Map<string, ChangedFiles>();
  return calls.flatMap((call) => {
    const { tool, target } = call;
    if (!target) return [];
    const traced = { tool, target, cwd: call.cwd ?? folder };
    const key = JSON.stringify(target.command ? [traced.cwd, target.command] : traced);
    const changed = known.get(key) ?? changedFilesOf(traceAlone(traced));
    known.set(key, changed);
    return changed.files.length > 0 || changed.unnamed ? { ...call, ...changed } : [];
  });
}

async function listFiles(db: Queryable, sessionId: string, folder: string | null, withoutDiff: FileSet[]) {
  const edits = await listCalls(db, sessionId, IS_EDIT);
  const byPath = groupBy(edits, (edit) => editedPath(edit, folder));
  const countsFor = await countsOf(db, sessionId, [...byPath.values()]);
  const files = Array.from(
    byPath,
    ([path, own]): ChangedFile => ({
      path: shownPath(path, folder),
      ...countsFor(own),
      created: own[0].edit === "create",
      edits: own.length,
      alsoWithoutDiff: withoutDiff.some((set) => covers({ ...set, deep: true }, path)),
    }),
  );
  const unnamed = edits.filter(({ target }) => !target?.path);
  if (unnamed.length === 0) return files;
  const rest = { ...summedCounts(unnamed), created: false, edits: unnamed.length, alsoWithoutDiff: false };
  return [...files, { path: null, ...rest }];
}

export async function getSessionChanges(db: Queryable, sessionId: string): Promise<Changes> {
  const folder = await folderOf(db, sessionId);
  const others = await listCalls(db, sessionId, HAS_NO_DIFF);
  const possible = possibleChangesOf(others, folder);
  const { unappliedEdits } = await queryOne(
    db,
    sql`SELECT ${computed<{ unappliedEdits: number }>({ unappliedEdits: sql`count(*)` })} FROM tool_calls
      WHERE session_id = ${sessionId} AND tool = ANY (${EDIT_TOOLS}) AND edit IS NULL AND status NOT IN ('open', 'unknown')`,
  );
  return {
    files: await listFiles(db, sessionId, folder, [...new Set(possible.flatMap(({ files }) => files))]),
    ...(await getGitOperations(db, sessionId)),
    possibleChanges: possible.map(({ spanId, at, tool, summary, files, unnamed }) => ({
      spanId,
      at: at.toISOString(),
      tool,
      summary,
      paths: files.map(({ path }) => shownPath(path, folder)),
      unnamed,
    })),
    unappliedEdits,
    unreadCommands: others.filter(({ tool, target }) => COMMAND_TOOLS.includes(tool) && !target?.command).length,
  };
}
