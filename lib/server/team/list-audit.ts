import { z } from "zod";
import type { AuditEntry, AuditQuery } from "@/lib/model/api/audit";
import type { Page } from "@/lib/model/api/page";
import { empty, type Queryable, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";

export async function listAudit(
  db: Queryable,
  { limit, cursor, action, actor }: AuditQuery,
): Promise<Page<AuditEntry>> {
  const after = decodeCursor(cursor, z.tuple([z.iso.datetime(), z.string()]));
  const rows = await db.query<Omit<AuditEntry, "at"> & { at: Date }>(sql`
    SELECT id, at, actor, action, target, detail FROM audit_entries
    WHERE TRUE
      ${action ? sql`AND action = ${action}` : empty}
      ${actor ? sql`AND actor = ${actor}` : empty}
      ${after ? sql`AND (at, id) < (${after[0]}, ${after[1]})` : empty}
    ORDER BY at DESC, id DESC LIMIT ${limit + 1}`);
  const entries = rows.map((row) => ({ ...row, at: row.at.toISOString() }));
  return toPage(entries, limit, (entry) => [entry.at, entry.id]);
}
