import { isAPIError } from "better-auth/api";
import type { Db } from "@/lib/server/db";
import { ApiError, databaseUnavailable, notFound } from "@/lib/server/http/api-error";
import { findViewer } from "../people/people";
import { readingGroups } from "../teams/provider-groups";
import { getAuth, getOidcAuth } from "./better-auth";
import { browserViewer } from "./browser-viewer";
import { isKnownBrowser, rememberBrowser } from "./known-browser";
import { redeemLink } from "./links";
import { OIDC_PROVIDER_ID, oidcProvider } from "./oidc";
import { countAccountAttempt, countAddressAttempt, forgetAccountAttempts } from "./rate-limit";

/** Passes on better-auth's cookies and nothing else: its own answers repeat the session's secret. */
function answer(from: { headers: Headers }, json: object = {}): Response {
  return Response.json(json, {
    headers: from.headers.getSetCookie().map((cookie): [string, string] => ["set-cookie", cookie]),
  });
}

export async function startSession(db: Db, request: Request, personId: string): Promise<Response> {
  const { api } = await getAuth(db);
  return answer(await api.startSession({ body: { personId }, headers: request.headers, returnHeaders: true }));
}

export async function signInWithLink(db: Db, request: Request, code: string): Promise<Response> {
  const personId = await redeemLink(db, "sign-in", code);
  const viewer = personId && (await findViewer(db, personId));
  const headers = viewer ? (await startSession(db, request, viewer.personId)).headers : new Headers();
  headers.set("location", viewer ? "/" : "/sign-in?error=link_used");
  return new Response(null, { status: 303, headers });
}

export async function signInWithPassword(
  db: Db,
  request: Request,
  body: { email: string; password: string },
): Promise<Response> {
  await countAddressAttempt(db, request);
  const where = { providerId: "credential", person: { email: body.email } };
  const hash = (await db.prisma.credential.findFirst({ where }))?.password ?? null;
  const guesser = isKnownBrowser(request, hash) ? "known browser" : "anyone";
  await countAccountAttempt(db, body.email, guesser);
  const { api } = await getAuth(db);
  const signedIn = await api.signInEmail({ body, headers: request.headers, returnHeaders: true }).catch((error) => {
    throw isAPIError(error) ? new ApiError(401, "wrong_password", "The email or password is wrong.") : error;
  });
  await forgetAccountAttempts(db, body.email, guesser);
  return hash ? rememberBrowser(answer(signedIn), hash) : answer(signedIn);
}

/** Answers with the provider's address for the browser to visit. */
export async function beginOidcSignIn(db: Db, request: Request, next: string): Promise<Response> {
  if (!oidcProvider()) throw notFound("Single sign-on is not set up on this server.");
  await countAddressAttempt(db, request);
  const { api } = await getOidcAuth(db);
  const body = { provider: OIDC_PROVIDER_ID, callbackURL: next, errorCallbackURL: "/sign-in" };
  const begun = await api.signInSocial({ body, headers: request.headers, returnHeaders: true }).catch((error) => {
    throw isAPIError(error) ? new ApiError(502, "provider_unavailable", "The sign-in provider did not answer.") : error;
  });
  return answer(begun, { url: begun.response.url });
}

export async function finishOidcSignIn(db: Db, request: Request): Promise<Response> {
  const auth = await getOidcAuth(db);
  return readingGroups(() => auth.handler(request));
}

export async function signOut(db: Db, request: Request): Promise<Response> {
  const { api } = await getAuth(db);
  const signedOut = await api.signOut({ headers: request.headers, returnHeaders: true });
  // better-auth reports success even if it could not delete the session.
  if (await browserViewer(db, request.headers)) throw databaseUnavailable();
  return answer(signedOut);
}
