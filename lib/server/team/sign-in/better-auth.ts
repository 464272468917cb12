import type { BetterAuthPlugin } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { APIError, createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { z } from "zod";
import { MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS } from "@/lib/model/limits";
import type { Db } from "@/lib/server/db";
import { publicUrl } from "@/lib/server/http/site";
import { log } from "@/lib/server/log";
import { findViewer } from "../people/people";
import { hashSecret, newSecret } from "../secrets";
import { followGroups } from "../teams/provider-groups";
import { OIDC_PROVIDER_ID, oidcProvider } from "./oidc";

/** Signs in a person whom the server has already recognised, as by a one-time link. It has no URL. */
const startSessionPlugin = {
  id: "start-session",
  endpoints: {
    startSession: createAuthEndpoint.serverOnly(
      { method: "POST", body: z.object({ personId: z.string() }) },
      async (ctx) => {
        const user = await ctx.context.internalAdapter.findUserById(ctx.body.personId);
        const session = user && (await ctx.context.internalAdapter.createSession(user.id));
        if (!user || !session) throw new APIError("UNAUTHORIZED");
        await setSessionCookie(ctx, { session, user });
        return ctx.json({});
      },
    ),
  },
} satisfies BetterAuthPlugin;

const SESSION_SECONDS = 30 * 24 * 60 * 60;

async function loadCookieSecret(db: Db): Promise<string> {
  await db.prisma.cookieSecret.createMany({ data: { id: 1, secret: newSecret() }, skipDuplicates: true });
  return (await db.prisma.cookieSecret.findFirstOrThrow()).secret;
}

/** Hookscope never uses them, and better-auth would store the ID token unencrypted. */
const dropProviderTokens = async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } });

/** better-auth's own routes are not mounted: each one that Hookscope needs has a handler in app/api/auth. */
async function createAuth(db: Db, provider: ReturnType<typeof oidcProvider>) {
  const secret = await loadCookieSecret(db);
  // better-auth lets this variable, which may be meant for another program, override `telemetry` below.
  process.env.BETTER_AUTH_TELEMETRY = "0";
  return betterAuth({
    baseURL: publicUrl()?.origin ?? "http://localhost",
    secret,
    // Else BETTER_AUTH_SECRETS would win over it.
    secrets: [{ version: 0, value: secret }],
    telemetry: { enabled: false },
    database: prismaAdapter(db.prisma, { provider: "postgresql" }),
    logger: { log: (level, message) => log[level](message) },
    onAPIError: { errorURL: "/sign-in" },
    // Its limiter sees only its own routes and trusts a header; rate-limit.ts counts by account too.
    rateLimit: { enabled: false },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: MIN_PASSWORD_CHARS,
      maxPasswordLength: MAX_PASSWORD_CHARS,
    },
    user: { modelName: "person" },
    session: { modelName: "browserSession", expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    account: {
      modelName: "credential",
      accountLinking: {
        // An owner entered the address, so nobody can have claimed it ahead of its holder.
        requireLocalEmailVerified: false,
        trustedProviders: process.env.HOOKSCOPE_OIDC_TRUST_EMAILS === "1" ? [OIDC_PROVIDER_ID] : [],
      },
    },
    databaseHooks: {
      session: {
        create: {
          before: async ({ userId }) => (await findViewer(db, userId)) !== null,
          after: ({ userId }) => followGroups(db, userId),
        },
      },
      account: { create: { before: dropProviderTokens }, update: { before: dropProviderTokens } },
    },
    // Cookies ignore ports, so two servers on one machine need different names.
    advanced: { cookiePrefix: `hookscope-${hashSecret(secret).slice(0, 8)}` },
    plugins: [startSessionPlugin, genericOAuth({ config: provider ? [provider] : [] })],
  });
}

type Auth = Awaited<ReturnType<typeof createAuth>>;

function oncePerDb(create: (db: Db) => Promise<Auth>): (db: Db) => Promise<Auth> {
  const instances = new WeakMap<Db, Auth>();
  return async (db) => {
    const auth = instances.get(db) ?? (await create(db));
    instances.set(db, auth);
    return auth;
  };
}

export const getAuth = oncePerDb((db) => createAuth(db, null));

/** Apart, because every call on it first waits for the provider's discovery document, with no time limit. */
export const getOidcAuth = oncePerDb((db) => createAuth(db, oidcProvider()));
