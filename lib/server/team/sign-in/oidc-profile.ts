import type { GenericOAuthConfig } from "better-auth/plugins/generic-oauth";
import { z } from "zod";
import { log } from "@/lib/server/log";

const TIMEOUT_MS = 10_000;

const claimsSchema = z.looseObject({ sub: z.string(), email: z.string().nullish(), name: z.string().nullish() });
type Claims = z.infer<typeof claimsSchema>;

/** Okta's ID token lacks `email_verified` and `groups`, and the standard lets a provider leave out all three. */
const WANTED = ["email", "email_verified", "groups"];

async function getJson(url: string, headers?: HeadersInit): Promise<unknown> {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.json();
}

async function askUserinfo(discoveryUrl: string, accessToken: string): Promise<Claims | null> {
  try {
    const discovered = z.object({ userinfo_endpoint: z.string().optional() }).parse(await getJson(discoveryUrl));
    if (!discovered.userinfo_endpoint) return null;
    return claimsSchema.parse(await getJson(discovered.userinfo_endpoint, { authorization: `Bearer ${accessToken}` }));
  } catch (err) {
    log.warn({ err }, "could not read the sign-in provider's userinfo");
    return null;
  }
}

/** Entra ID has no `email_verified`. Its optional `xms_edov` says that the address's domain is the tenant's own. */
const vouchesFor = (email: string | undefined, claims: Claims) =>
  claims.email === email && ["true", "1"].includes(String(claims.email_verified ?? claims.xms_edov));

/** The ID token's claims, which better-auth has verified by now, and those that it lacks from userinfo. */
export const profileFrom =
  (discoveryUrl: string): GenericOAuthConfig["getUserInfo"] =>
  async ({ idToken, accessToken }) => {
    if (!idToken) return null;
    const token = claimsSchema.parse(JSON.parse(Buffer.from(idToken.split(".")[1] ?? "", "base64url").toString()));
    const isWhole = WANTED.every((claim) => claim in token);
    const asked = isWhole || !accessToken ? null : await askUserinfo(discoveryUrl, accessToken);
    const userinfo = asked?.sub === token.sub ? asked : null;
    const claims = { ...userinfo, ...token };
    const email = token.email ?? userinfo?.email ?? undefined;
    const emailVerified = vouchesFor(
      email,
      userinfo && !("email_verified" in token || "xms_edov" in token) ? userinfo : token,
    );
    return { ...claims, id: token.sub, name: claims.name ?? undefined, email, emailVerified };
  };
