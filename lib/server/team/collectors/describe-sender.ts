import { fingerprintOfTokenHash } from "@/lib/common/token-fingerprint";
import type { SenderIdentity } from "@/lib/model/api/collector";
import type { Queryable } from "@/lib/server/db";
import type { Sender } from "..";

/** Revoked tokens count: records that wait under one may be sent with its successor. All service tokens are alike. */
export async function describeSender(db: Queryable, { personId, selfReported }: Sender): Promise<SenderIdentity> {
  const { email } = await db.prisma.person.findFirstOrThrow({ where: { id: personId } });
  const tokens = await db.prisma.token.findMany({
    where: { personId: selfReported ? null : personId, scope: { not: "read" } },
    orderBy: { hash: "asc" },
  });
  return { person: email, tokenFingerprints: tokens.map(({ hash }) => fingerprintOfTokenHash(hash)) };
}
