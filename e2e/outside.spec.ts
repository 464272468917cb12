import fs from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";
import Provider from "oidc-provider";
import { expect, newPage, test } from "./support";
import { startOutside } from "./support/outside";
import { freePort } from "./support/services";

/** As Okta does, it gives these at userinfo and not in the ID token. */
const ACCOUNTS = {
  ada: { email: "ada@example.com", email_verified: true },
  unverified: { email: "ada@example.com" },
  nameless: {},
};

/** A certified OpenID Connect provider, whose sign-in page takes whoever `account` names. */
function providerFor(siteUrl: string, account: () => string) {
  const provider = new Provider("https://id.invalid", {
    clients: [
      { client_id: "hookscope", client_secret: "not a secret", redirect_uris: [`${siteUrl}/api/auth/callback/oidc`] },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...ACCOUNTS[sub] }) }),
  });
  const serve = provider.callback();
  return async (request, response) => {
    if (!request.url.startsWith("/interaction")) return serve(request, response);
    const grant = new provider.Grant({ accountId: account(), clientId: "hookscope" });
    grant.addOIDCScope("openid email profile");
    const result = { login: { accountId: account() }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  };
}

test("sign-in and the webhook reach their services through HTTPS_PROXY", async ({ browser, newProduct }) => {
  const port = await freePort();
  const siteUrl = `http://127.0.0.1:${port}`;
  let account: string;
  const posted = [];
  const outside = await startOutside({
    "id.invalid": providerFor(siteUrl, () => account),
    "hook.invalid": async (request, response) => {
      posted.push(await json(request));
      response.end();
    },
  });
  const page = await newPage(browser, {
    ignoreHTTPSErrors: true,
    proxy: { server: outside.proxyUrl, bypass: "127.0.0.1" },
  });
  try {
    const product = newProduct({
      env: {
        HTTPS_PROXY: outside.proxyUrl,
        HOOKSCOPE_PUBLIC_URL: siteUrl,
        HOOKSCOPE_OIDC_ISSUER: "https://id.invalid",
        HOOKSCOPE_OIDC_CLIENT_ID: "hookscope",
        HOOKSCOPE_OIDC_CLIENT_SECRET: "not a secret",
        HOOKSCOPE_OIDC_NAME: "Example ID",
      },
    });
    product.env.NODE_EXTRA_CA_CERTS = path.join(product.home, "ca.pem");
    fs.writeFileSync(product.env.NODE_EXTRA_CA_CERTS, outside.certificate);
    await product.start("--port", String(port));
    async function signInAs(name: string, from = "/settings/account") {
      account = name;
      await page.context().clearCookies();
      await page.goto(product.url + from);
      await page.getByRole("button", { name: "Continue with Example ID" }).click();
    }

    await signInAs("ada");
    await expect(page.getByText("That address has not been invited.")).toBeVisible();
    const invitation = await product.post("/api/v1/invitations", { email: "ada@example.com" });
    await signInAs("nameless");
    await expect(page.getByText("must add the email claim")).toBeVisible();
    await signInAs("unverified");
    await expect(page.getByText("HOOKSCOPE_OIDC_TRUST_EMAILS")).toBeVisible();
    await signInAs("ada", invitation.path);
    await expect(page.getByRole("banner")).toContainText("ada@example.com");

    const body = JSON.stringify({ webhookUrl: "https://hook.invalid/secret" });
    await product.json("/api/v1/settings/alerts", { method: "PATCH", body });
    expect((await product.fetch("/api/v1/settings/alerts/test", { method: "POST" })).ok).toBe(true);
    expect(posted).toMatchObject([{ alert: { kind: "test" } }]);
  } finally {
    await page.context().close();
    outside.stop();
  }
});
