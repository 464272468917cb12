import type { GenericOAuthConfig } from "better-auth/plugins/generic-oauth";
import { publicUrl } from "@/lib/server/http/site";
import { noteGroups } from "../teams/provider-groups";
import { profileFrom } from "./oidc-profile";

export const OIDC_PROVIDER_ID = "oidc";

/** The OpenID Connect provider named in the environment, if any. */
export function oidcProvider(): (GenericOAuthConfig & { name: string }) | null {
  const { HOOKSCOPE_OIDC_ISSUER: issuer, HOOKSCOPE_OIDC_CLIENT_ID: clientId } = process.env;
  const clientSecret = process.env.HOOKSCOPE_OIDC_CLIENT_SECRET;
  if (!issuer || !clientId || !publicUrl()) return null;
  const discoveryUrl = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  return {
    providerId: OIDC_PROVIDER_ID,
    name: process.env.HOOKSCOPE_OIDC_NAME || "single sign-on",
    discoveryUrl,
    getUserInfo: profileFrom(discoveryUrl),
    clientId,
    clientSecret,
    // What every provider must accept, and what a new client is registered for. better-auth's default is the body.
    authentication: clientSecret ? "basic" : undefined,
    // Some providers send groups only for a scope of that name, and others refuse it.
    scopes: [
      "openid",
      "email",
      "profile",
      ...(process.env.HOOKSCOPE_OIDC_GROUPS_SCOPE?.split(" ").filter(Boolean) ?? []),
    ],
    mapProfileToUser(claims) {
      noteGroups(claims);
      return {};
    },
    requireIdTokenVerification: true,
    disableSignUp: true,
    disableProviderLogout: true,
  };
}
