function isBareAddress(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, origin, href } = new URL(text);
  return ["http:", "https:"].includes(protocol) && href === `${origin}/`;
}

/** Without this the server would start, look healthy, and fail on the first sign-in. */
export function checkEnvironment(env: Record<string, string | undefined> = process.env): void {
  if (env.HOOKSCOPE_PUBLIC_URL && !isBareAddress(env.HOOKSCOPE_PUBLIC_URL)) {
    throw new Error("HOOKSCOPE_PUBLIC_URL must look like https://hookscope.example.com, with https:// and no path.");
  }
  const forSignOn = ["HOOKSCOPE_OIDC_ISSUER", "HOOKSCOPE_OIDC_CLIENT_ID", "HOOKSCOPE_PUBLIC_URL"];
  const missing = forSignOn.filter((name) => !env[name]);
  if (env.HOOKSCOPE_OIDC_ISSUER && missing.length > 0) {
    throw new Error(
      `Single sign-on also needs ${missing.join(" and ")}. To do without it, unset HOOKSCOPE_OIDC_ISSUER.`,
    );
  }
}
