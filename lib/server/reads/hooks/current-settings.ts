import type { Filters } from "@/lib/model/api/filters";
import type { SettingsSnapshot } from "@/lib/model/collector-event";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { whereFilters } from "../filters";

/** Each person's latest snapshot in each project. One taken before the period began can still be in force within it. */
export async function currentSettings(db: Queryable, viewer: Viewer, filters: Filters): Promise<SettingsSnapshot[]> {
  const active = filters.from ? sql`last_at >= ${new Date(filters.from)}` : sql`TRUE`;
  const rows = await db.query(sql`
    SELECT ${columns("snapshots", "settings")} FROM snapshots JOIN (
      SELECT DISTINCT ON (digest) session_id, segment, position FROM (
        SELECT DISTINCT ON (person_id, project) session_id, segment, position, digest FROM snapshots n
        WHERE ${whereFilters({ ...filters, from: undefined }, { alias: "n" })} AND ${mayRead(viewer, sql`n.session_id`)}
          AND digest IS NOT NULL AND session_id IN (SELECT session_id FROM sessions WHERE ${active})
        ORDER BY person_id, project, at DESC, session_id, position DESC
      ) latest
    ) distinct_latest USING (session_id, segment, position)
    ORDER BY at DESC`);
  return rows.flatMap((row) => row.settings ?? []);
}
