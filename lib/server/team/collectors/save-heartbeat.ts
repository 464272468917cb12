import type { Heartbeat } from "@/lib/model/api/collector";
import type { Queryable } from "@/lib/server/db";
import type { Sender } from "..";

/** Keyed by person too, so that nobody can overwrite another's collector by borrowing its id. */
export async function saveHeartbeat(db: Queryable, sender: Sender, tokenId: string, beat: Heartbeat): Promise<void> {
  const key = { personId: sender.personId, id: sender.collectorId ?? beat.machine ?? "" };
  const { user: osUser = null, machine = null, ...figures } = beat;
  const update = { ...figures, machine, osUser, tokenId, lastContactAt: new Date() };
  await db.prisma.collector.upsert({ where: { personId_id: key }, create: { ...key, ...update }, update });
}
