import { z } from "zod";
import type { AuditEntry, AuditQuery } from "@/lib/model/api/audit";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";

export async function listAudit(db: Queryable, { limit, cursor, action, actor }: AuditQuery) {
  const after = decodeCursor(cursor, z.tuple([z.iso.datetime(), z.string()]));
  const rows = await db.prisma.auditEntry.findMany({
    where: {
      action: action || undefined,
      actor: actor || undefined,
      ...(after && { at: { lte: after[0] }, NOT: { at: after[0], id: { gte: after[1] } } }),
    },
    omit: { actorId: true },
    orderBy: [{ at: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const entries = rows.map((row) => ({ ...row, at: row.at.toISOString(), detail: row.detail as AuditEntry["detail"] }));
  return toPage(entries, limit, (entry) => [entry.at, entry.id]);
}
