import { fingerprintOfTokenHash } from "@/lib/common/token-fingerprint";
import type { SenderIdentity } from "@/lib/model/api/collector";
import { type Queryable, queryOne, sql } from "@/lib/server/db";
import type { Sender } from "..";

/** Revoked tokens count: records that wait under one may be sent with its successor. All service tokens are alike. */
export async function describeSender(db: Queryable, { personId, selfReported }: Sender): Promise<SenderIdentity> {
  const isTheirs = selfReported ? sql`person_id IS NULL` : sql`person_id = ${personId}`;
  const { person, hashes } = await queryOne<{ person: string; hashes: string[] }>(
    db,
    sql`
    SELECT email AS person, array(SELECT hash FROM tokens WHERE ${isTheirs} AND scope <> 'read' ORDER BY hash) AS hashes
    FROM people WHERE id = ${personId}`,
  );
  return { person, tokenFingerprints: hashes.map(fingerprintOfTokenHash) };
}
