import { hostname } from "node:os";
import type { Queryable } from "@/lib/server/db";
import { audit } from "../audit";
import { createToken, findTokenHolder } from "../tokens/tokens";

/** Whoever can read the server's home is this person, so nobody can race to become the first owner. */
export const LOCAL_OWNER_ID = "owner";

/** Adds the owner on the first start. Returns `savedToken` while it is still theirs, else a new one to save. */
export async function ensureLocalOwner(db: Queryable, savedToken: string | null): Promise<string> {
  const user = (process.env.USER || process.env.USERNAME || "owner").toLowerCase();
  const owner = { id: LOCAL_OWNER_ID, email: `${user}@localhost`, name: user, role: "owner" };
  await db.prisma.person.createMany({ data: owner, skipDuplicates: true });
  return ensureLocalToken(db, "admin", savedToken);
}

const TOKEN_NAMES = { admin: "Server", ingest: "Collector" };

/** A token for the server's home: its own, or that of this machine's collector, which can send and cannot read. */
export async function ensureLocalToken(
  db: Queryable,
  scope: keyof typeof TOKEN_NAMES,
  saved: string | null,
): Promise<string> {
  if (saved && (await findTokenHolder(db, saved))?.scope === scope) return saved;
  const name = `${TOKEN_NAMES[scope]} on ${hostname()}`;
  const { id, token } = await createToken(db, { personId: LOCAL_OWNER_ID, scope, name });
  await audit(db, null, "token.created", "server", { name, scope, id });
  return token;
}
