import { type Sql, sql } from "@/lib/server/db";

/** A condition: the session's content of that time has expired. */
export const contentExpiredAt = (sessionId: Sql, at: Sql): Sql =>
  sql`EXISTS (SELECT FROM session_owners x WHERE x.session_id = ${sessionId} AND x.content_expired_through >= ${at})`;
