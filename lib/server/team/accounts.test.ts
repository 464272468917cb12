import { beforeAll, describe, expect, test } from "vitest";
import { GET as listAudit } from "@/app/api/v1/audit/route";
import { POST as heartbeat } from "@/app/api/v1/collector/route";
import { GET as listCollectors } from "@/app/api/v1/collectors/route";
import { POST as invite } from "@/app/api/v1/invitations/route";
import { GET as me } from "@/app/api/v1/me/route";
import { PATCH as changePerson } from "@/app/api/v1/people/[id]/route";
import { GET as listPeople } from "@/app/api/v1/people/route";
import { PUT as share } from "@/app/api/v1/sessions/[id]/sharing/route";
import { GET as getCapture, PUT as setCapture } from "@/app/api/v1/settings/capture/route";
import { DELETE as revoke } from "@/app/api/v1/tokens/[id]/route";
import { GET as listTokens, POST as makeToken } from "@/app/api/v1/tokens/route";
import { createRedactor } from "@/lib/redact";
import { type Db, sql } from "@/lib/server/db";
import type { RouteHandler } from "@/lib/server/http";
import { call } from "@/lib/server/http/testing/call";
import { testDb } from "@/lib/server/testing";
import { mayRead, reportedSender, requireContent, type Viewer } from ".";
import { testPerson } from "./testing/test-person";

type Person = Awaited<ReturnType<typeof testPerson>>;
let db: Db;
let [ada, bo, rex, olga]: Person[] = [];

beforeAll(async () => {
  db = await testDb();
  [ada, bo] = [await testPerson(db, "ada"), await testPerson(db, "bo")];
  [rex, olga] = [await testPerson(db, "rex", "reviewer"), await testPerson(db, "olga", "owner")];
  const reported = await reportedSender(db, ada.viewer.email, null);
  await db.query(sql`
    INSERT INTO session_owners (session_id, person_id, self_reported) VALUES
      ('ada-1', ${ada.viewer.personId}, false), ('bo-1', ${bo.viewer.personId}, false), ('as-ada', ${reported.personId}, true)`);
});

const itemsOf = async (list: RouteHandler, { adminToken }: Person, query = {}) =>
  (await (await call(list, { token: adminToken, query })).json()).items;
const audited = (action: string) => itemsOf(listAudit, olga, { action });

describe("content", () => {
  async function readable(viewer: Viewer) {
    const rows = await db.query<{ id: string }>(
      sql`SELECT session_id AS id FROM session_owners WHERE ${mayRead(viewer, sql`session_id`)} ORDER BY 1`,
    );
    return rows.map(({ id }) => id);
  }
  const setShared = async ({ adminToken }: Person, id: string, shared: boolean) =>
    (await call(share, { method: "PUT", token: adminToken, params: { id }, json: { shared } })).status;

  test("a member reads their own, but not what a service token sent in their name", async () => {
    expect(await readable(ada.viewer)).toEqual(["ada-1"]);
    expect(await readable(rex.viewer)).toEqual(["ada-1", "as-ada", "bo-1"]);
    await expect(requireContent(db, ada.viewer, "bo-1")).rejects.toMatchObject({ status: 403 });
    await expect(requireContent(db, ada.viewer, "none")).rejects.toMatchObject({ status: 404 });
  });

  test("only its person shares a session, and an owner can withdraw it", async () => {
    expect([await setShared(ada, "bo-1", true), await setShared(olga, "bo-1", true)]).toEqual([403, 403]);
    expect(await setShared(bo, "bo-1", true)).toBe(200);
    expect(await readable(ada.viewer)).toEqual(["ada-1", "bo-1"]);
    expect([await setShared(rex, "bo-1", false), await setShared(olga, "bo-1", false)]).toEqual([403, 200]);
    expect(await readable(ada.viewer)).toEqual(["ada-1"]);
    expect(await audited("session.unshared")).toMatchObject([{ actor: "olga@example.com", target: "bo-1" }]);
  });

  test("opening someone else's session is logged once a visit, and one's own never", async () => {
    await Promise.all([rex, rex, rex, ada].map(({ viewer }) => requireContent(db, viewer, "ada-1")));
    await requireContent(db, rex.viewer, "ada-1");
    expect(await audited("session.opened")).toMatchObject([{ actor: "rex@example.com", target: "ada-1" }]);
  });
});

describe("tokens", () => {
  const make = ({ adminToken }: Person, json: object) => call(makeToken, { token: adminToken, json });

  test("a token is stored only as a hash, and stops working when revoked", async () => {
    const { id, token } = await (await make(ada, { scope: "read", name: "Script" })).json();
    const stored = await db.query(
      sql`SELECT to_json(t) FROM tokens t UNION ALL SELECT to_json(a) FROM audit_entries a`,
    );
    expect(JSON.stringify(stored)).not.toContain(token.slice(4));
    expect((await call(me, { token })).status).toBe(200);
    expect((await call(revoke, { method: "DELETE", token: bo.adminToken, params: { id } })).status).toBe(404);
    await call(revoke, { method: "DELETE", token: ada.adminToken, params: { id } });
    expect((await call(me, { token })).status).toBe(401);
    expect(await audited("token.revoked")).toMatchObject([{ actor: "ada@example.com", detail: { name: "Script" } }]);
  });

  test.each([
    [{ scope: "read", user: "olga@example.com" }, 403],
    [{ scope: "ingest", service: true }, 403],
    [{ scope: "admin" }, 400],
  ])("a member cannot make %j", async (json, status) => {
    expect((await make(ada, json)).status).toBe(status);
  });

  test("a service token cannot read, and a token for a new address adds a member", async () => {
    expect((await make(olga, { scope: "read", service: true })).status).toBe(400);
    const { token } = await (await make(olga, { scope: "read", user: "New@example.com" })).json();
    expect(await (await call(me, { token })).json()).toMatchObject({ email: "new@example.com", role: "member" });
  });

  test("a suspended person gets no token, since it would not work", async () => {
    const { viewer } = await testPerson(db, "sue");
    await db.query(sql`UPDATE people SET suspended_at = now() WHERE id = ${viewer.personId}`);
    expect((await make(olga, { scope: "ingest", user: viewer.email })).status).toBe(400);
  });

  test("a token that turns up in a session is masked, so its readers cannot borrow it", () => {
    expect(createRedactor([]).text(`(T=${olga.adminToken} && true)`)).not.toContain(olga.adminToken.slice(4));
    expect(createRedactor([]).text(`${olga.adminToken}\n`)).not.toContain(olga.adminToken.slice(4));
  });

  test("a member lists only their own", async () => {
    expect(new Set((await itemsOf(listTokens, bo)).map((token) => token.user))).toEqual(new Set(["bo@example.com"]));
  });
});

describe("people and collectors", () => {
  const beat = { version: "1.0.0", machine: "laptop", user: "dev", backlog: 3, dropped: 0, setAside: 0 };
  const send = (token: string, headers = {}, json = beat) =>
    call(heartbeat, { token, json, headers: { "x-hookscope-collector": "one", ...headers } });

  test("a new role holds at once, and an address cannot be taken twice", async () => {
    const { viewer, readToken } = await testPerson(db, "cy");
    const change = (json: object) =>
      call(changePerson, { method: "PATCH", token: olga.adminToken, params: { id: viewer.personId }, json });
    await change({ role: "reviewer" });
    expect((await (await call(me, { token: readToken })).json()).role).toBe("reviewer");
    expect((await change({ email: "ada@example.com" })).status).toBe(409);
    expect(await audited("person.changed")).toMatchObject([{ target: "cy@example.com", detail: { role: "reviewer" } }]);
  });

  test("a heartbeat is filed under the token's person, whatever name or id it gives", async () => {
    const service = await (
      await call(makeToken, { token: olga.adminToken, json: { scope: "ingest", service: true } })
    ).json();
    await send(ada.ingestToken);
    await send(bo.ingestToken, { "x-hookscope-user": "ada@example.com" }, { ...beat, backlog: 9 });
    await send(service.token, { "x-hookscope-user": "Zo%C3%AB" });
    const summary = async (person: Person) =>
      (await itemsOf(listCollectors, person)).map((row) => `${row.person} ${row.backlog}`);
    expect(await summary(olga)).toEqual(["ada@example.com 3", "bo@example.com 9", "zoë (self-reported) 3"]);
    expect(await summary(ada)).toEqual(["ada@example.com 3"]);
  });

  test("a collector has the name given in Connect, and is marked once its token stops working", async () => {
    const di = await testPerson(db, "di");
    const connect = async (name: string) => {
      const made = await (await call(makeToken, { token: di.adminToken, json: { scope: "ingest", name } })).json();
      await send(made.token, { "x-hookscope-collector": name.split(" ")[0] });
      return made.id;
    };
    const states = async () =>
      (await itemsOf(listCollectors, olga)).flatMap(({ person, name, state }) =>
        person === di.viewer.email ? `${name} ${state}` : [],
      );
    const [id] = [await connect("Desk"), await connect("Travel")];
    await call(revoke, { method: "DELETE", token: di.adminToken, params: { id } });
    expect(await states()).toEqual(["Desk revoked", "Travel active"]);
    await connect("Desk again");
    expect(await states()).toEqual(["Desk again active", "Travel active"]);
    await db.query(sql`UPDATE people SET suspended_at = now() WHERE id = ${di.viewer.personId}`);
    expect(await states()).toEqual(["Desk again suspended", "Travel suspended"]);
  });

  test("a collector that 0.2.0 last heard from is marked as far as its person's tokens tell", async () => {
    const ed = await testPerson(db, "ed");
    await send(ed.ingestToken);
    await db.query(sql`UPDATE collectors SET token_id = NULL WHERE person_id = ${ed.viewer.personId}`);
    expect(await itemsOf(listCollectors, ed)).toMatchObject([{ name: "Test", state: "active" }]);
    await db.query(
      sql`UPDATE tokens SET revoked_at = now() WHERE person_id = ${ed.viewer.personId} AND scope = 'ingest'`,
    );
    expect(await itemsOf(listCollectors, ed)).toMatchObject([{ name: "Test", state: "revoked" }]);
  });

  test("an invitation cannot reset a password, and a reset is logged as one", async () => {
    const { personId, email } = (await testPerson(db, "flo")).viewer;
    const post = async (json: object) => (await call(invite, { token: olga.adminToken, json })).status;
    expect(await post({ email, reset: true })).toBe(409);
    expect(await post({ email: "stranger@example.com", reset: true })).toBe(409);
    await db.query(sql`
      INSERT INTO credentials (id, person_id, provider_id, account_id, password, created_at, updated_at)
      VALUES ('flo', ${personId}, 'credential', ${personId}, 'hash', now(), now())`);
    expect([await post({ email }), await post({ email, role: "member" })]).toEqual([409, 409]);
    expect(await db.query(sql`SELECT 1 FROM links`)).toEqual([]);
    expect(await post({ email, reset: true })).toBe(200);
    expect(await audited("password.reset")).toMatchObject([{ actor: "olga@example.com", target: email }]);
    expect(await audited("person.invited")).toEqual([]);
    expect(JSON.stringify(await itemsOf(listPeople, olga))).not.toContain("stranger");
  });

  test("the capture policy reaches collectors, and a pattern that cannot run is refused", async () => {
    const put = (patterns: string[]) =>
      call(setCapture, { method: "PUT", token: olga.adminToken, json: { capture: "metadata", patterns } });
    expect((await put(["ok", "("])).status).toBe(400);
    expect(await (await send(ada.ingestToken)).json()).toMatchObject({ capture: "full", patterns: [] });
    await put(["CUST-\\d+"]);
    expect(await (await send(ada.ingestToken)).json()).toMatchObject({ capture: "metadata", patterns: ["CUST-\\d+"] });
    expect(await (await call(getCapture, { token: ada.readToken })).json()).toMatchObject({ capture: "metadata" });
  });

  test.each([
    ["tokens", listTokens],
    ["people", listPeople],
    ["collectors", listCollectors],
    ["audit entries", listAudit],
  ])("%s come in pages that add up to the list", async (_name, list) => {
    const paged = [];
    let cursor = "";
    do {
      const page = await (await call(list, { token: olga.adminToken, query: { limit: 2, cursor } })).json();
      paged.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor);
    expect(paged.length).toBeGreaterThan(2);
    expect(paged).toEqual(await itemsOf(list, olga));
  });
});
