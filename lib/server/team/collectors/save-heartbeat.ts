import type { Heartbeat } from "@/lib/model/api/collector";
import { type Queryable, sql } from "@/lib/server/db";
import type { Sender } from "..";

/** Keyed by person too, so that nobody can overwrite another's collector by borrowing its id. */
export async function saveHeartbeat(db: Queryable, sender: Sender, tokenId: string, beat: Heartbeat): Promise<void> {
  await db.query(sql`
    INSERT INTO collectors (person_id, id, version, machine, os_user, backlog, dropped, set_aside, last_contact_at, token_id)
    VALUES (${sender.personId}, ${sender.collectorId ?? beat.machine ?? ""}, ${beat.version}, ${beat.machine ?? null},
      ${beat.user ?? null}, ${beat.backlog}, ${beat.dropped}, ${beat.setAside}, now(), ${tokenId})
    ON CONFLICT (person_id, id) DO UPDATE SET
      version = excluded.version, machine = excluded.machine, os_user = excluded.os_user, backlog = excluded.backlog,
      dropped = excluded.dropped, set_aside = excluded.set_aside, last_contact_at = excluded.last_contact_at,
      token_id = excluded.token_id`);
}
