import type { Db } from "@/lib/server/db";
import { notFound } from "@/lib/server/http/api-error";
import { audit } from "../audit";
import type { Viewer } from "../viewer";
import { tokensManagedBy } from "./tokens";

export function revokeToken(db: Db, actor: Viewer, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [token] = await tx.prisma.token.updateManyAndReturn({
      where: { id, ...tokensManagedBy(actor) },
      data: { revokedAt: new Date() },
      include: { person: true },
    });
    if (!token) throw notFound("There is no such token.");
    const { person, name, scope } = token;
    await audit(tx, actor, "token.revoked", person?.email ?? "service", { name, scope, id });
  });
}
