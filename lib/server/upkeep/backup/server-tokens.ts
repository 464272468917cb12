import { columns, type Queryable, sql } from "@/lib/server/db";

export interface ServerToken {
  name: string;
  hash: string;
  createdAt: Date;
}

/** The working admin tokens that servers made for their own homes. Nobody asked for one, so nobody thinks of it. */
export function listServerTokens(db: Queryable): Promise<ServerToken[]> {
  return db.query(sql`
    SELECT ${columns("tokens", "name", "hash", "createdAt")} FROM tokens
    WHERE scope = 'admin' AND revoked_at IS NULL
      AND id IN (SELECT detail ->> 'id' FROM audit_entries WHERE action = 'token.created' AND target = 'server')
    ORDER BY created_at`);
}
