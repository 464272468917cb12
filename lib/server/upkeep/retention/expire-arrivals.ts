import { DAY_MS } from "@/lib/common/time";
import { type Queryable, sql } from "@/lib/server/db";
import { expired, type Storable } from "@/lib/server/store/chunk";
import { loadRetention } from "./retention";
import { trustedNow } from "./trusted-time";

type Arriving = Storable & { sessionId: string };

/** Stores records without the content that is already past its period, so that an import never shows it. */
export async function storeUnexpired<R extends Arriving, T>(
  db: Queryable,
  records: R[],
  store: (records: R[]) => Promise<T>,
): Promise<T> {
  const nowMs = Date.now();
  // No period is shorter than a day, so live events need no look at the setting.
  const days = records.some(({ at }) => at <= nowMs - DAY_MS) ? (await loadRetention(db)).contentDays : null;
  if (days === null) return store(records);

  const throughMs = (await trustedNow(db, new Date(nowMs))).getTime() - days * DAY_MS;
  const stored = await store(records.map((record) => expired(record, throughMs)));
  const sessionIds = [...new Set(records.filter(({ at }) => at <= throughMs).map(({ sessionId }) => sessionId))];
  await db.query(sql`
    UPDATE session_owners SET content_expired_through = greatest(content_expired_through, ${new Date(throughMs)})
    WHERE session_id = ANY(${sessionIds})`);
  return stored;
}
