import { once } from "node:events";
import net from "node:net";
import { OAuth2Server } from "oauth2-mock-server";
import { afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { POST as invite } from "@/app/api/v1/invitations/route";
import { PUT as setPassword } from "@/app/api/v1/me/password/route";
import { GET as me } from "@/app/api/v1/me/route";
import { PATCH as changePerson } from "@/app/api/v1/people/[id]/route";
import { localPath } from "@/lib/model/api/sign-in";
import { type Db, sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { createLink, ensureLocalOwner, LOCAL_OWNER_ID, reportedSender } from "@/lib/server/team";
import { countAddressAttempt } from "@/lib/server/team/sign-in/rate-limit";
import { cookiesOf, signedIn } from "@/lib/server/team/testing/cookies";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { GET as oidcCallback } from "./callback/oidc/route";
import { POST as accept } from "./invitation/route";
import { GET as followLink } from "./link/route";
import { POST as beginOidc } from "./oidc/route";
import { POST as signIn } from "./password/route";
import { POST as signOut } from "./sign-out/route";

const PASSWORD = "correct horse battery";
let db: Db;
let ownerToken: string;

async function openServer() {
  db = await testDb();
  ownerToken = await ensureLocalOwner(db, null);
}

const whoIs = async (headers: { cookie: string }) => (await (await call(me, { headers })).json()).email ?? null;
const tryPassword = (email: string, password = PASSWORD, headers = {}) =>
  call(signIn, { json: { email, password }, headers });
const change = (id: string, json: object) =>
  call(changePerson, { method: "PATCH", token: ownerToken, params: { id }, json });

async function invitationCode(email: string) {
  const { path } = await (await call(invite, { token: ownerToken, json: { email } })).json();
  return path.split("=")[1];
}

async function join(email: string, password = PASSWORD) {
  return cookiesOf(await call(accept, { json: { code: await invitationCode(email), name: "Someone", password } }));
}

describe("links and passwords", () => {
  beforeAll(openServer);

  test("a sign-in link works once, even when followed twice at once", async () => {
    const { path } = await createLink(db, "sign-in", LOCAL_OWNER_ID);
    const answers = await Promise.all([call(followLink, { path }), call(followLink, { path })]);
    expect(answers.map((answer) => answer.headers.get("location")).sort()).toEqual(["/", "/sign-in?error=link_used"]);
    const cookies = answers.flatMap((answer) => answer.headers.getSetCookie());
    expect(cookies).toEqual([expect.stringMatching(/HttpOnly; SameSite=Lax/)]);
  });

  test("an expired link, an invitation's code and a self-reported name sign nobody in", async () => {
    const { path } = await createLink(db, "sign-in", LOCAL_OWNER_ID);
    await db.query(sql`UPDATE links SET expires_at = now() - interval '1 second'`);
    expect(await whoIs(cookiesOf(await call(followLink, { path })))).toBeNull();
    const code = await invitationCode("link@example.com");
    expect(await whoIs(cookiesOf(await call(followLink, { query: { code } })))).toBeNull();
    expect(await whoIs(await signedIn(db, (await reportedSender(db, "ci", null)).personId))).toBeNull();
  });

  test("an invitation sets a password once, and a short password does not use it up", async () => {
    const json = { code: await invitationCode("Ada@Example.com"), name: "Ada", password: PASSWORD };
    expect((await call(accept, { json: { ...json, password: "short" } })).status).toBe(400);
    expect(await whoIs(cookiesOf(await call(accept, { json })))).toBe("ada@example.com");
    expect((await call(accept, { json })).status).toBe(410);

    const again = await tryPassword(" ADA@example.com");
    expect(await again.json()).toEqual({});
    expect(await whoIs(cookiesOf(again))).toBe("ada@example.com");
  });

  test("a wrong password and an unknown address get the same answer", async () => {
    await join("bo@example.com");
    const [wrong, unknown] = [await tryPassword("bo@example.com", "nope"), await tryPassword("nobody@example.com")];
    expect([wrong.status, await wrong.json()]).toEqual([401, await unknown.json()]);
  });

  test("ten wrong guesses pause an account, from whatever addresses they come", async () => {
    await join("cy@example.com");
    for (let guess = 0; guess < 10; guess++) {
      expect((await tryPassword("cy@example.com", "nope", { "x-forwarded-for": `192.0.2.${guess}` })).status).toBe(401);
    }
    const refused = await tryPassword("cy@example.com");
    expect([refused.status, Number(refused.headers.get("retry-after")) > 0]).toEqual([429, true]);
    await db.query(sql`UPDATE sign_in_attempts SET until = now() - interval '1 second'`);
    expect((await tryPassword("cy@example.com")).status).toBe(200);
  });

  test("an address has 200 attempts, whatever it puts before itself and wherever it moves in its /64", async () => {
    const from = (forwardedFor) => ({ "x-forwarded-for": forwardedFor });
    for (let guess = 1; guess <= 200; guess++) {
      const headers = from(`192.0.2.${guess}, 2001:db8:0:1::${guess}`);
      await countAddressAttempt(db, new Request("http://localhost", { headers }));
    }
    expect((await tryPassword("nobody@example.com", "nope", from("2001:db8:0:1::ffff"))).status).toBe(429);
    expect((await tryPassword("nobody@example.com", "nope", from("2001:db8:0:2::1"))).status).toBe(401);
  });

  test("a stranger's guesses do not lock out a browser that has given the password", async () => {
    const [own, other] = [await join("fay@example.com"), await join("gus@example.com")];
    for (let guess = 0; guess < 10; guess++) await tryPassword("fay@example.com", "nope");
    expect((await tryPassword("fay@example.com", PASSWORD, other)).status).toBe(429);
    expect((await tryPassword("fay@example.com", PASSWORD, own)).status).toBe(200);
    expect((await tryPassword("fay@example.com")).status).toBe(429);
    const json = { current: PASSWORD, password: "a whole new password" };
    expect((await call(setPassword, { method: "PUT", headers: own, json })).status).toBe(200);
  });

  test("a new password needs the old one, and signs other browsers out", async () => {
    const headers = await join("di@example.com");
    const put = (current: string) =>
      call(setPassword, { method: "PUT", headers, json: { current, password: "a whole new password" } });
    expect((await put("nope")).status).toBe(403);
    expect(await whoIs(cookiesOf(await put(PASSWORD)))).toBe("di@example.com");
    expect(await whoIs(headers)).toBeNull();
    expect((await tryPassword("di@example.com")).status).toBe(401);
  });

  test("signing out ends the session on the server, and an altered cookie is none", async () => {
    const headers = await signedIn(db, LOCAL_OWNER_ID);
    expect(await whoIs({ cookie: headers.cookie.replace("=", "=x") })).toBeNull();
    await call(signOut, { method: "POST", headers });
    expect(await whoIs(headers)).toBeNull();
  });

  test("a suspension stops the browser, the password and the tokens until it is lifted", async () => {
    const { viewer, readToken } = await testPerson(db, "eve");
    const headers = await join(viewer.email);
    await change(viewer.personId, { suspended: true });
    expect(await whoIs(headers)).toBeNull();
    expect((await tryPassword(viewer.email)).status).toBe(401);
    expect((await call(me, { token: readToken })).status).toBe(401);
    await change(viewer.personId, { suspended: false });
    expect((await tryPassword(viewer.email)).status).toBe(200);
    expect((await call(me, { token: readToken })).status).toBe(200);
  });

  test("a sign-out that the database did not take says so", async () => {
    const headers = await join("leaver@example.com");
    await db.query(sql`CREATE TABLE holds (id text REFERENCES browser_sessions)`);
    await db.query(sql`INSERT INTO holds SELECT id FROM browser_sessions`);
    const { status } = await call(signOut, { method: "POST", headers });
    await db.query(sql`DROP TABLE holds`);
    expect(status).toBe(503);
  });

  test("the first owner stays an owner, and keeps their token across starts", async () => {
    expect((await change(LOCAL_OWNER_ID, { role: "member" })).status).toBe(400);
    expect((await change(LOCAL_OWNER_ID, { suspended: true })).status).toBe(400);
    expect(await ensureLocalOwner(db, ownerToken)).toBe(ownerToken);
    expect(await ensureLocalOwner(db, "from another database")).toMatch(/^hsk_/);
  });

  test.each(["//example.com", "/\\example.com", "https://example.com", "/\t/example.com", undefined])(
    "next=%j stays on this site",
    (next) => {
      expect(localPath(next)).toBe("/");
    },
  );
});

describe("OpenID Connect", () => {
  const provider = new OAuth2Server();
  let claims: object;

  beforeAll(async () => {
    await provider.issuer.keys.generate("RS256");
    await provider.start(0, "127.0.0.1");
    provider.issuer.url = `http://127.0.0.1:${provider.address().port}`;
    provider.service.on("beforeTokenSigning", (token) => Object.assign(token.payload, claims));
    return () => provider.stop();
  });

  beforeEach(() => {
    vi.stubEnv("HOOKSCOPE_PUBLIC_URL", "http://127.0.0.1:4747");
    vi.stubEnv("HOOKSCOPE_OIDC_ISSUER", provider.issuer.url);
    vi.stubEnv("HOOKSCOPE_OIDC_CLIENT_ID", "hookscope");
    vi.stubEnv("HOOKSCOPE_OIDC_CLIENT_SECRET", "not a secret");
  });
  afterEach(() => vi.unstubAllEnvs());

  async function signInAs(identity: object, { sameBrowser = true } = {}) {
    claims = { sub: "1", email: "ada@example.com", email_verified: true, ...identity };
    await openServer();
    await invitationCode("ada@example.com");
    const begun = await call(beginOidc, { json: { next: "/cost" } });
    const approved = await fetch((await begun.json()).url, { redirect: "manual" });
    const headers = sameBrowser ? cookiesOf(begun) : {};
    const finished = await call(oidcCallback, { path: approved.headers.get("location") ?? "", headers });
    return [await whoIs(cookiesOf(finished)), finished.headers.get("location")];
  }

  test("signs in an invited person, and goes on to their page", async () => {
    expect(await signInAs({})).toEqual(["ada@example.com", "/cost"]);
  });

  test("puts a person in the team that their groups name, but only once they are signed in", async () => {
    vi.stubEnv("HOOKSCOPE_OIDC_TEAM_GROUPS", "team-*");
    const teams = () => db.query(sql`SELECT team FROM team_memberships WHERE source = 'provider'`);
    await signInAs({ groups: ["everyone", "team-web"] });
    expect(await teams()).toEqual([{ team: "web" }]);
    await signInAs({ groups: ["team-web"], email_verified: false });
    expect(await teams()).toEqual([]);
  });

  test("sends the client's secret as Basic credentials, and keeps none of the provider's tokens", async () => {
    let authorization: string;
    provider.service.once("beforeResponse", (_response, request) => ({ authorization } = request.headers));
    await signInAs({});
    expect(authorization).toMatch(/^Basic /);
    expect(await db.query(sql`SELECT access_token, refresh_token, id_token FROM credentials`)).toEqual([
      { access_token: null, refresh_token: null, id_token: null },
    ]);
  });

  test("a provider that hangs, or another program's secrets, keep nobody from a password", async () => {
    const silent = net.createServer().listen(0, "127.0.0.1").unref();
    await once(silent, "listening");
    vi.stubEnv("HOOKSCOPE_OIDC_ISSUER", `http://127.0.0.1:${silent.address().port}`);
    vi.stubEnv("BETTER_AUTH_SECRETS", "not in better-auth's format");
    await openServer();
    await join("ada@example.com");
    expect(await whoIs(cookiesOf(await tryPassword("ada@example.com")))).toBe("ada@example.com");
    silent.close();
  });

  test.each([
    ["a stranger", { email: "stranger@example.com" }, "signup_disabled"],
    ["an address that the provider has not verified", { email_verified: false }, "account_not_linked"],
    ["a token meant for another application", { aud: "other" }, "unable_to_get_user_info"],
  ])("refuses %s", async (_name, identity, error) => {
    expect(await signInAs(identity)).toEqual([null, `/sign-in?error=${error}`]);
    expect(await db.query(sql`SELECT 1 FROM people`)).toHaveLength(2);
  });

  test("takes Entra ID's word for an address", async () => {
    expect(await signInAs({ email_verified: undefined, xms_edov: true })).toEqual(["ada@example.com", "/cost"]);
  });

  test.each([
    [{}, "ada@example.com"],
    [{ sub: "2" }, null],
    [{ email: "other@example.com" }, null],
  ])("takes a verification from userinfo only for the token's person and address: %o", async (other, signedIn) => {
    const body = { sub: "1", email: "ada@example.com", email_verified: true, ...other };
    provider.service.once("beforeUserinfo", (response) => Object.assign(response, { body }));
    expect((await signInAs({ email_verified: undefined }))[0]).toBe(signedIn);
  });

  test("takes an unverified address when told to trust the provider", async () => {
    vi.stubEnv("HOOKSCOPE_OIDC_TRUST_EMAILS", "1");
    expect(await signInAs({ email_verified: undefined })).toEqual(["ada@example.com", "/cost"]);
  });

  test("refuses an answer that another browser asked for", async () => {
    expect(await signInAs({}, { sameBrowser: false })).toEqual([null, expect.stringContaining("/sign-in?error=")]);
  });
});
