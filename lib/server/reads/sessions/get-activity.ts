import type { Activity } from "@/lib/model/api/sessions";
import { type Queryable, sql } from "@/lib/server/db";

export async function getActivity(db: Queryable): Promise<Activity> {
  const [[latest], others] = await Promise.all([
    db.query<Record<"at" | "expiredThrough", Date | null>>(sql`
      SELECT (SELECT max(last_at) FROM sessions) AS at,
        (SELECT max(content_expired_through) FROM session_owners WHERE inherited_through IS NULL) AS "expiredThrough"`),
    db.query(sql`SELECT id FROM people OFFSET 1 LIMIT 1`),
  ]);
  return {
    lastAt: latest?.at?.toISOString() ?? null,
    contentExpiredThrough: latest?.expiredThrough?.toISOString() ?? null,
    team: others.length > 0,
  };
}
