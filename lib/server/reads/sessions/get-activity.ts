import type { Activity } from "@/lib/model/api/sessions";
import { computed, type Queryable, sql } from "@/lib/server/db";

const LATEST = computed<Record<"at" | "expiredThrough", Date | null> & { rebuilding: number }>({
  at: sql`(SELECT max(last_at) FROM sessions)`,
  expiredThrough: sql`(SELECT max(content_expired_through) FROM session_owners WHERE inherited_through IS NULL)`,
  rebuilding: sql`(SELECT count(DISTINCT session_id) FROM pending WHERE first_at IS NULL)`,
});

export async function getActivity(db: Queryable): Promise<Activity> {
  const [[latest], others] = await Promise.all([
    db.query(sql`SELECT ${LATEST}`),
    db.query(sql`SELECT id FROM people OFFSET 1 LIMIT 1`),
  ]);
  return {
    lastAt: latest?.at?.toISOString() ?? null,
    contentExpiredThrough: latest?.expiredThrough?.toISOString() ?? null,
    rebuilding: latest?.rebuilding ?? 0,
    team: others.length > 0,
  };
}
