import { randomUUID } from "node:crypto";
import { hashPassword, verifyPassword } from "better-auth/crypto";
import { emailSchema } from "@/lib/model/api/accounts";
import type { ChangePassword } from "@/lib/model/api/sign-in";
import type { Db, Queryable } from "@/lib/server/db";
import { ApiError, badRequest, forbidden } from "@/lib/server/http/api-error";
import { audit } from "../audit";
import { endSignIns, findViewer } from "../people/people";
import type { Viewer } from "../viewer";
import { rememberBrowser } from "./known-browser";
import { findInvited, redeemLink } from "./links";
import { countAccountAttempt, forgetAccountAttempts } from "./rate-limit";
import { startSession } from "./sign-in";

/** better-auth's name for a password, among the ways to sign in. */
const providerId = "credential";

export async function findPasswordHash(db: Queryable, personId: string): Promise<string | null> {
  return (await db.prisma.credential.findFirst({ where: { userId: personId, providerId } }))?.password ?? null;
}

export async function anyoneHasPassword(db: Queryable): Promise<boolean> {
  return (await db.prisma.credential.count({ where: { providerId } })) > 0;
}

/** Whoever knew the old password, or holds an old link, is signed out. */
async function replacePassword(tx: Queryable, person: Viewer, hash: string): Promise<void> {
  const [userId, now] = [person.personId, new Date()];
  await tx.prisma.credential.deleteMany({ where: { userId, providerId } });
  await tx.prisma.credential.create({
    data: { id: randomUUID(), userId, providerId, accountId: userId, password: hash, createdAt: now, updatedAt: now },
  });
  await endSignIns(tx, person.personId);
  await forgetAccountAttempts(tx, person.email);
  await audit(tx, person, "password.set", person.email);
}

export async function acceptInvitation(
  db: Db,
  request: Request,
  { code, name, password }: { code: string; name: string; password: string },
): Promise<Response> {
  const used = new ApiError(410, "link_used", "This invitation was used or has expired. Ask an owner for a new one.");
  // Hashing is slow on purpose, so only a real invitation gets that far.
  if (!(await findInvited(db, code))) throw used;
  const hash = await hashPassword(password);
  const personId = await db.transaction(async (tx) => {
    const invitedId = await redeemLink(tx, "invitation", code);
    const person = invitedId && (await findViewer(tx, invitedId));
    if (!person) throw used;
    await tx.prisma.person.update({ where: { id: person.personId }, data: { name, updatedAt: new Date() } });
    await replacePassword(tx, person, hash);
    return person.personId;
  });
  return rememberBrowser(await startSession(db, request, personId), hash);
}

export async function changePassword(
  db: Db,
  request: Request,
  viewer: Viewer,
  { current = "", password }: ChangePassword,
): Promise<Response> {
  if (!emailSchema.safeParse(viewer.email).success)
    throw badRequest("Set your email address first: you sign in with it.");
  await countAccountAttempt(db, viewer.email, "signed in");
  const oldHash = await findPasswordHash(db, viewer.personId);
  if (oldHash && !(await verifyPassword({ hash: oldHash, password: current })))
    throw forbidden("The current password is wrong.");
  const hash = await hashPassword(password);
  await db.transaction((tx) => replacePassword(tx, viewer, hash));
  return rememberBrowser(await startSession(db, request, viewer.personId), hash);
}
