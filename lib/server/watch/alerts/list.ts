import { z } from "zod";
import type { Alert } from "@/lib/model/api/alerts";
import type { Filters } from "@/lib/model/api/filters";
import type { Page, PageQuery } from "@/lib/model/api/page";
import { columns, empty, type Queryable, type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { whereFilters } from "@/lib/server/reads/filters";
import { whereSessions } from "@/lib/server/reads/sessions/where-sessions";
import { mayRead, type Viewer } from "@/lib/server/team";

const cursorSchema = z.tuple([z.iso.datetime(), z.hex()]);

/** A budget's alert has no session, so only the period and the person narrow it. */
function whereAlerts({ from, to, person, session, project, branch, model, team, billing }: Filters): Sql {
  const ofSessions = sql`AND (a.session_id IS NULL OR EXISTS (
    SELECT FROM sessions s WHERE s.session_id = a.session_id AND ${whereSessions({ project, branch, model, team, billing })}))`;
  return sql`${whereFilters({ from, to, person, session }, { alias: "a" })} ${project || branch || model || team || billing ? ofSessions : empty}`;
}

/** A plan's limits are one person's own, and so are their alerts. One of a required item tells of settings, which are content. */
export async function listAlerts(
  db: Queryable,
  { limit, cursor, ...filters }: PageQuery & Filters,
  viewer: Pick<Viewer, "personId" | "role"> = { personId: "", role: "member" },
): Promise<Page<Alert>> {
  const last = decodeCursor(cursor, cursorSchema);
  const rows = await db.query(sql`
    SELECT ${columns("alerts a", "id", "kind", "at", "title", "text", "path", "delivery", "lastError")} FROM alerts a
    WHERE ${whereAlerts(filters)} AND (kind <> 'limit' OR person_id = ${viewer.personId})
      AND (kind <> 'required' OR ${mayRead(viewer, sql`a.session_id`)})
      ${last ? sql`AND (at, id) < (${new Date(last[0])}, ${last[1]})` : empty}
    ORDER BY at DESC, id DESC LIMIT ${limit + 1}`);
  const alerts = rows.map((row) => ({ ...row, at: row.at.toISOString() }));
  return toPage(alerts, limit, ({ at, id }) => [at, id]);
}
