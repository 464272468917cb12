import { Validator } from "@seriousme/openapi-schema-validator";
import { beforeAll, describe, expect, test } from "vitest";
import { ROLES } from "@/lib/model/api/accounts";
import type { Endpoint } from "@/lib/server/http/openapi";
import { call } from "@/lib/server/http/testing/call";
import { createToken, ensureLocalOwner } from "@/lib/server/team";
import type { Access } from "@/lib/server/team/authorize";
import { signedIn } from "@/lib/server/team/testing/cookies";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { revokeToken } from "@/lib/server/team/tokens/revoke-token";
import { testDb } from "@/lib/server/testing";
import { listEndpoints } from "./routes";
import { GET as openApi } from "./v1/openapi.json/route";

const each = (kind: string) => ROLES.map((role) => `${role} ${kind}`);
const STRANGERS = ["nobody", "unknown token", "revoked token"];

/** Written out apart from the code that enforces it. */
function admitted(access: Access, method: string): string[] {
  return {
    public: [...callers.keys()],
    ingest: [...each("ingest token"), "service token", "server token"],
    download: [...each("ingest token"), "service token", "server token"],
    read: [...each("browser"), ...each("read token"), "server token"],
    self: [...each("browser"), "server token"],
    owner: ["owner browser", "server token", ...(method === "GET" ? ["owner read token"] : [])],
  }[access];
}

/** A GET needs at least `read`, and a change needs `owner`. Any route that asks for less must be named here. */
const LOOSER_RULES: Record<string, Access> = {
  "GET /api/health": "public",
  "GET /api/auth/link": "public",
  "GET /api/auth/callback/oidc": "public",
  "POST /api/auth/oidc": "public",
  "POST /api/auth/password": "public",
  "POST /api/auth/invitation": "public",
  "POST /api/v1/events": "ingest",
  "POST /api/v1/hook": "ingest",
  "POST /v1/logs": "ingest",
  "POST /v1/metrics": "ingest",
  "POST /api/v1/collector": "ingest",
  "GET /api/v1/collector/download": "download",
  "POST /api/auth/sign-out": "self",
  "POST /api/v1/sign-in-links": "self",
  "PUT /api/v1/me/password": "self",
  "POST /api/v1/tokens": "self",
  "DELETE /api/v1/tokens/{id}": "self",
  "PUT /api/v1/sessions/{id}/sharing": "self",
  // Its handler refuses members.
  "PUT /api/v1/blocks/expected": "self",
};

const endpoints = await listEndpoints();
const callers = new Map<string, () => Promise<Record<string, string>>>();
let serverToken: string;

beforeAll(async () => {
  const db = await testDb();
  const bearer = (name: string, token: string) => callers.set(name, async () => ({ authorization: `Bearer ${token}` }));
  serverToken = await ensureLocalOwner(db, null);
  callers.set("nobody", async () => ({}));
  bearer("unknown token", "hsk_unknown");
  bearer("server token", serverToken);
  bearer("service token", (await createToken(db, { personId: null, scope: "ingest", name: "CI" })).token);
  for (const role of ROLES) {
    const { viewer, ingestToken, readToken } = await testPerson(db, role, role);
    bearer(`${role} ingest token`, ingestToken);
    bearer(`${role} read token`, readToken);
    // A new session each time, since one of the routes signs out.
    callers.set(`${role} browser`, () => signedIn(db, viewer.personId));
    const { id, token } = await createToken(db, { personId: viewer.personId, scope: "admin", name: "Old" });
    await revokeToken(db, viewer, id);
    bearer("revoked token", token);
  }
});

/** The ids name nothing and the body is no JSON, so a caller who gets through changes nothing. */
async function statusFor({ method, path, handler }: Endpoint, headers: Record<string, string>): Promise<number> {
  const params = Object.fromEntries([...path.matchAll(/\{(.+?)\}/g)].map(([, name]) => [name, "nothing"]));
  const response = await call(handler, { method, params, headers, body: method === "GET" ? undefined : "?" });
  await response.body?.cancel();
  return response.status;
}

test("the walk finds the routes", () => {
  expect(endpoints.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["/api/v1/sessions/{id}", "/api/auth/link"]),
  );
});

describe.each(endpoints.map((endpoint) => [`${endpoint.method} ${endpoint.path}`, endpoint] as const))(
  "%s",
  (name, endpoint) => {
    const { method, handler } = endpoint;

    test("has a rule and a summary", () => {
      const usual = method === "GET" ? ["read", "self", "owner"] : ["owner"];
      expect(LOOSER_RULES[name] ? [LOOSER_RULES[name]] : usual).toContain(handler.spec?.access);
      expect(handler.spec.summary).toBeTruthy();
    });

    test("admits exactly those whom its rule names", async () => {
      const allowed = admitted(handler.spec.access, method);
      for (const [caller, headers] of callers) {
        const status = await statusFor(endpoint, await headers());
        const refusal = STRANGERS.includes(caller) ? 401 : 403;
        if (allowed.includes(caller)) expect([401, 403, 500], caller).not.toContain(status);
        else expect(status, caller).toBe(refusal);
      }
    });

    test("refuses another site's page, and another host's name", async () => {
      const authorization = `Bearer ${serverToken}`;
      expect(await statusFor(endpoint, { authorization, origin: "https://example.com" })).toBe(403);
      expect(await statusFor(endpoint, { authorization, host: "example.com" })).toBe(403);
    });
  },
);

test("downloading the collector with a service token adds no person", async () => {
  const db = await testDb();
  const { token } = await createToken(db, { personId: null, scope: "ingest", name: "Laptops" });
  const download = endpoints.find(({ path }) => path === "/api/v1/collector/download");
  const before = await db.prisma.person.count();
  expect([401, 403]).not.toContain(await statusFor(download, { authorization: `Bearer ${token}` }));
  expect(await db.prisma.person.count()).toBe(before);
});

test("the OpenAPI document is valid, and has every route with its path parameters", async () => {
  const document = await (await call(openApi, { token: serverToken })).json();
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  const ids = new Set<string>();
  for (const { method, path } of endpoints) {
    const { parameters = [], operationId } = document.paths[path][method.toLowerCase()];
    const declared = parameters.filter((parameter) => parameter.in === "path").map(({ name }) => `{${name}}`);
    expect(declared, path).toEqual(path.match(/\{.+?\}/g) ?? []);
    ids.add(operationId);
  }
  expect(ids.size).toBe(endpoints.length);
});
