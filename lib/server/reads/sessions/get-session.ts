import type { RelatedSession, SessionDetail } from "@/lib/model/api/sessions";
import { describeCaveat } from "@/lib/model/cost-caveat";
import { promptTokens, toUsd } from "@/lib/model/usage";
import { type Queryable, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { ifReadable, type SessionRow, sessionColumns, toSession } from "./session-row";
import { unknownsOf } from "./unknowns";

type DetailRow = SessionRow &
  Pick<SessionDetail, "cwd" | "machine" | "osUser" | "clientVersion" | "permissionModes" | "shared"> & {
    parentId: string | null;
    unitemisedNanos: number | null;
  };

export async function getSession(db: Queryable, viewer: Viewer, id: string, now: Date): Promise<SessionDetail | null> {
  const [row] = await db.query<DetailRow>(sql`
    SELECT ${sessionColumns(viewer, now)}, ${ifReadable(viewer, sql`s.cwd`)} AS cwd, s.machine, s.os_user AS "osUser",
      s.client_version AS "clientVersion", s.permission_modes AS "permissionModes", t.shared,
      s.parent_id AS "parentId", s.unitemised_nanos AS "unitemisedNanos"
    FROM sessions s JOIN session_owners t ON t.session_id = s.session_id LEFT JOIN people p ON p.id = s.person_id
    WHERE s.session_id = ${id} AND t.deleted_at IS NULL`);
  if (!row) return null;

  const { parentId, unitemisedNanos, ...session } = toSession(row);
  const relatives = await db.query<RelatedSession>(sql`
    SELECT s.session_id AS id, ${ifReadable(viewer, sql`s.title`)} AS title, TRUE AS recorded
    FROM sessions s WHERE s.parent_id = ${id} OR s.session_id = ${parentId} ORDER BY s.started_at, s.session_id`);
  const parent = relatives.find((relative) => relative.id === parentId);
  const { tokens, caveats } = session;
  return {
    ...session,
    cacheHitRate: tokens && promptTokens(tokens) > 0 ? tokens.cacheRead / promptTokens(tokens) : null,
    unitemisedUsd: toUsd(unitemisedNanos),
    unknowns: [...unknownsOf(id, session.sources), ...caveats.map(describeCaveat)],
    parent: parentId === null ? null : (parent ?? { id: parentId, title: null, recorded: false }),
    forks: relatives.filter((relative) => relative !== parent),
  };
}
