import { type Queryable, sql } from "@/lib/server/db";

/**
 * Takes back the marks of expiry that a wrong clock left in the future, where they would strip or drop every new record.
 * Content has then expired as far as it is really gone. A session that was removed may be imported again.
 */
export async function takeBackFutureMarks(db: Queryable, now: Date): Promise<void> {
  await db.query(sql`
    UPDATE session_owners s SET content_expired_through = (
      SELECT max(least(last_at, ${now})) FROM chunks c
      WHERE c.session_id = s.session_id AND texts IS NULL AND first_at <= ${now})
    WHERE content_expired_through > ${now}`);
  // Not null, which would make its tombstone that of a deletion.
  await db.prisma.sessionOwner.updateMany({
    where: { figuresExpiredThrough: { gt: now } },
    data: { figuresExpiredThrough: new Date(0) },
  });
}
