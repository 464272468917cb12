import { z } from "zod";
import type { Scope, TokenRow } from "@/lib/model/api/accounts";
import type { Page, PageQuery } from "@/lib/model/api/page";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import type { Viewer } from "..";
import { tokensManagedBy } from "./tokens";

/** Newest first. */
export async function listTokens(db: Queryable, viewer: Viewer, { limit, cursor }: PageQuery): Promise<Page<TokenRow>> {
  const after = decodeCursor(cursor, z.tuple([z.iso.datetime(), z.string()]));
  const rows = await db.prisma.token.findMany({
    where: {
      ...tokensManagedBy(viewer),
      ...(after && { createdAt: { lte: after[0] }, NOT: { createdAt: after[0], id: { gte: after[1] } } }),
    },
    include: { person: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const tokens = rows.map(({ id, name, scope, person, createdAt, lastUsedAt }) => ({
    id,
    name,
    scope: scope as Scope,
    user: person?.email ?? null,
    suspended: Boolean(person?.suspendedAt),
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
  return toPage(tokens, limit, (token) => [token.createdAt, token.id]);
}
