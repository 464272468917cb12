import { posix } from "node:path";
import type { Filters } from "@/lib/model/api/filters";
import type { CallTarget } from "@/lib/model/span";
import { toPosix } from "@/lib/rules/paths";
import { changedFilesOf } from "@/lib/rules/reach/changed-files";
import { traceAlone } from "@/lib/rules/reach/effects";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { whereSessions } from "../sessions/where-sessions";
import { HAS_NO_DIFF, IS_EDIT, isKept } from "./calls";

/** Each is parsed, so of the different commands that mention the name only the latest are looked at. */
const MAX_COMMANDS = 2000;

/** The readable sessions that edited a file, or ran a command that writes it. `file` is whole names of its path. */
export async function sessionsTouching(
  db: Queryable,
  viewer: Viewer,
  file: string,
  filters: Filters,
): Promise<string[]> {
  const names = posix.join("/", toPosix(file.trim()).replaceAll("\\", "/"), "/");
  const calls = sql`tool_calls t JOIN session_owners o USING (session_id) JOIN sessions s USING (session_id)
    WHERE ${whereSessions(filters)} AND ${mayRead(viewer, sql`t.session_id`)} AND ${isKept(sql`t.at`)}`;
  // The colon goes, as `toPosix` spells a drive without one.
  const edited = await db.query(sql`
    SELECT DISTINCT ${columns("tool_calls t", "sessionId")} FROM ${calls} AND ${IS_EDIT}
      AND strpos(lower(translate('/' || (t.target ->> 'path') || '/', ${"\\:"}, '/')), lower(translate(${names}, ':', ''))) > 0`);
  const commands = await db.query(sql`
    SELECT ${columns("tool_calls t", "cwd")}, ${computed<{ tool: string; target: CallTarget; sessionIds: string[] }>({
      tool: sql`t.tool`,
      target: sql`t.target`,
      sessionIds: sql`array_agg(DISTINCT t.session_id)`,
    })}
    FROM ${calls} AND ${HAS_NO_DIFF}
      AND strpos(lower(coalesce(t.target ->> 'command', t.target ->> 'path')), lower(${posix.basename(names)})) > 0
    GROUP BY t.tool, t.target, t.cwd ORDER BY max(t.at) DESC LIMIT ${MAX_COMMANDS}`);
  const writing = commands.filter((call) =>
    changedFilesOf(traceAlone(call)).files.some(({ path }) => `${path}/`.toLowerCase().includes(names.toLowerCase())),
  );
  return [
    ...new Set([...edited.map(({ sessionId }) => sessionId), ...writing.flatMap(({ sessionIds }) => sessionIds)]),
  ];
}
