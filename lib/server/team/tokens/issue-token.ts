import type { CreatedToken, NewToken } from "@/lib/model/api/accounts";
import type { Db, Queryable } from "@/lib/server/db";
import { badRequest, forbidden } from "@/lib/server/http/api-error";
import { audit } from "../audit";
import { ensurePerson, findViewer } from "../people/people";
import type { Viewer } from "../viewer";
import { createToken } from "./tokens";

async function holderOf(tx: Queryable, actor: Viewer | null, { user, service }: NewToken): Promise<Viewer | null> {
  if (service) return null;
  if (!user) return actor;
  const person = await ensurePerson(tx, { email: user });
  if (!(await findViewer(tx, person.personId)))
    throw badRequest(`${person.email} is suspended, so the token would not work. Restore them in Settings → People.`);
  if (person.added) await audit(tx, actor, "person.added", person.email, { role: person.role });
  return person;
}

/** Makes a token on someone's request. No actor means the server's command line, which may do what an owner may. */
export function issueToken(db: Db, actor: Viewer | null, wanted: NewToken): Promise<CreatedToken> {
  const { scope, user, service, name = service ? "Service token" : "Unnamed" } = wanted;
  if (service && (user || scope !== "ingest")) throw badRequest("A service token has no user and can only ingest.");
  if (!actor && !user && !service) throw badRequest("Say whose token it is.");
  if (actor && actor.role !== "owner" && (service || (user && user !== actor.email))) {
    throw forbidden("Only an owner can make a token for someone else.");
  }
  return db.transaction(async (tx) => {
    const holder = await holderOf(tx, actor, wanted);
    const created = await createToken(tx, { personId: holder?.personId ?? null, scope, name });
    await audit(tx, actor, "token.created", holder?.email ?? "service", { name, scope, id: created.id });
    return created;
  });
}
