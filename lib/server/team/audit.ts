import { randomUUID } from "node:crypto";
import { HOUR_MS } from "@/lib/common/time";
import type { AuditAction } from "@/lib/model/audit-actions";
import { type Queryable, sql } from "@/lib/server/db";
import { hashSecret } from "./secrets";
import type { Viewer } from "./viewer";

type Actor = Pick<Viewer, "personId" | "email">;

async function insert(
  db: Queryable,
  id: string,
  actor: Actor | null,
  action: AuditAction,
  target: string | null,
  detail: object,
): Promise<void> {
  const data = { id, at: new Date(), actorId: actor?.personId, actor: actor?.email, action, target, detail };
  await db.prisma.auditEntry.createMany({ data, skipDuplicates: true });
}

/**
 * Records who did what, as in `audit(db, viewer, "settings.changed", "prices", { model })`. No actor means the server
 * itself or its command line. The log outlives retention, so `detail` must hold no content.
 */
export function audit(
  db: Queryable,
  actor: Actor | null,
  action: AuditAction,
  target: string | null = null,
  detail: object = {},
): Promise<void> {
  return insert(db, randomUUID(), actor, action, target, detail);
}

/**
 * For what a page does with many requests at once: within a clock hour they all make the same id. All but the first
 * only read, as does one for which `condition` is false.
 */
export async function auditOncePerHour(
  db: Queryable,
  actor: Actor,
  action: AuditAction,
  target: string,
  condition = sql`TRUE`,
): Promise<void> {
  const id = hashSecret(JSON.stringify([actor.personId, action, target, Math.floor(Date.now() / HOUR_MS)]));
  const due = await db.query(
    sql`SELECT 1 WHERE ${condition} AND NOT EXISTS (SELECT 1 FROM audit_entries WHERE id = ${id})`,
  );
  if (due.length > 0) await insert(db, id, actor, action, target, {});
}
