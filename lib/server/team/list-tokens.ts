import { z } from "zod";
import type { TokenRow } from "@/lib/model/api/accounts";
import type { Page, PageQuery } from "@/lib/model/api/page";
import { empty, type Queryable, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import type { Viewer } from ".";

/** Tokens in force, newest first: everyone's for an owner, else the viewer's own. */
export async function listTokens(db: Queryable, viewer: Viewer, { limit, cursor }: PageQuery): Promise<Page<TokenRow>> {
  const after = decodeCursor(cursor, z.tuple([z.iso.datetime(), z.string()]));
  const rows = await db.query<
    Omit<TokenRow, "createdAt" | "lastUsedAt"> & { createdAt: Date; lastUsedAt: Date | null }
  >(sql`
    SELECT t.id, t.name, t.scope, p.email AS "user", p.suspended_at IS NOT NULL AS suspended,
      t.created_at AS "createdAt", t.last_used_at AS "lastUsedAt"
    FROM tokens t LEFT JOIN people p ON p.id = t.person_id
    WHERE t.revoked_at IS NULL AND (${viewer.role === "owner"} OR t.person_id = ${viewer.personId})
      ${after ? sql`AND (t.created_at, t.id) < (${after[0]}, ${after[1]})` : empty}
    ORDER BY t.created_at DESC, t.id DESC LIMIT ${limit + 1}`);
  const tokens = rows.map((row) => ({
    ...row,
    createdAt: row.createdAt.toISOString(),
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
  }));
  return toPage(tokens, limit, (token) => [token.createdAt, token.id]);
}
