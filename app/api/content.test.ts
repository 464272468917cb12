import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { testPerson } from "@/lib/server/auth/testing/test-person";
import { type Db, sql } from "@/lib/server/db";
import { type CallOptions, call } from "@/lib/server/http/testing/call";
import { feed } from "@/lib/server/projector/testing";
import { testDb } from "@/lib/server/testing";
import { type Endpoint, listEndpoints } from "./routes";
import { MARKER, markedRecords, SEARCH_WORD } from "./testing/marked-records";

const reads = (await listEndpoints()).filter(
  ({ method, handler }) => method === "GET" && ["read", "self"].includes(handler.spec.access),
);

/** Values for the query fields that a route cannot do without. */
const REQUIRED_VALUES = { q: SEARCH_WORD, rule: "Bash", key: "Bash", month: "2027-01" };

let db: Db;
let author: string;
let other: string;
/** A value for each path parameter, all naming one blocked call. */
let ids: Record<string, string>;

beforeAll(async () => {
  db = await testDb();
  const ada = await testPerson(db, "ada");
  [author, other] = [ada.adminToken, (await testPerson(db, "bo")).adminToken];
  await feed(db, markedRecords(), ada.sender);
  [ids] = await db.query(sql`
    SELECT session_id AS id, id AS "blockId", span_id AS "spanId" FROM blocks
    WHERE by = 'rule' AND tool = 'Bash' ORDER BY at LIMIT 1`);
}, 120_000);

/** The route as it comes, for one session, and with each choice of each of its query fields in turn. */
function requestsFor({ path, handler }: Endpoint): CallOptions[] {
  const schema = z.toJSONSchema(handler.spec.query ?? z.object({}), { io: "input", unrepresentable: "any" });
  const fields = Object.entries(schema.properties ?? {});
  const base = Object.fromEntries(
    fields.flatMap(([name, field]) => {
      if (name === "limit") return [[name, field.maximum]];
      return schema.required?.includes(name) ? [[name, field.enum?.[0] ?? REQUIRED_VALUES[name]]] : [];
    }),
  );
  const choices = fields.flatMap(([name, field]) =>
    (field.enum ?? (name === "session" ? [ids.id] : [])).map((value) => ({ [name]: value })),
  );
  const params = Object.fromEntries([...path.matchAll(/\{(.+?)\}/g)].map(([, name]) => [name, ids[name]]));
  return [{}, ...choices].map((choice) => ({ params, query: { ...base, ...choice } }));
}

/** A stream never ends, so it is read up to its first message. */
async function textOf(response: Response): Promise<string> {
  if (response.headers.get("content-type") !== "text/event-stream") return response.text();
  await db.query(sql`UPDATE sessions SET derived_at = ${new Date()}`);
  let text = "";
  for await (const chunk of response.body) {
    text += Buffer.from(chunk);
    if (text.includes("data:")) break;
  }
  return text;
}

async function answers(endpoint: Endpoint, token: string) {
  const all = [];
  for (const request of requestsFor(endpoint)) {
    const response = await call(endpoint.handler, { ...request, token });
    all.push({ query: request.query, status: response.status, text: await textOf(response) });
  }
  return all;
}

const readAt = (path: string) => reads.find((endpoint) => endpoint.path === path) as Endpoint;
const showsMarker = async (path: string, token: string) =>
  (await answers(readAt(path), token)).some(({ text }) => text.includes(MARKER));

test.each(reads.map(({ path }) => path))("%s gives another member no content", async (path) => {
  // Otherwise a request that fails for everyone would pass: add what the route needs to REQUIRED_VALUES or `ids`.
  const [plain] = requestsFor(readAt(path));
  const own = await call(readAt(path).handler, { ...plain, token: author });
  expect(own.status, await textOf(own)).toBe(200);

  for (const { query, status, text } of await answers(readAt(path), other)) {
    expect(status, JSON.stringify(query)).toBeLessThan(500);
    expect(new RegExp(`.{0,200}${MARKER}`).exec(text)?.[0], JSON.stringify(query)).toBeUndefined();
  }
});

const WITH_CONTENT = [
  ...["sessions", "sessions/{id}", "sessions/{id}/blocks/{blockId}", "sessions/{id}/spans/{spanId}"],
  ...["timeline", "events", "conversation", "export"].map((path) => `sessions/{id}/${path}`),
  ...["search", "blocks", "blocks/friction", "hooks", "hooks/runs", "tools/calls", "cost", "switches", "cache-writes"],
];

test.each(WITH_CONTENT)("the marker does reach its author, at /api/v1/%s", async (path) => {
  expect(await showsMarker(`/api/v1/${path}`, author)).toBe(true);
});

test.each(reads.map(({ path }) => path))("%s shows a reviewer no content without an audit entry", async (path) => {
  const { viewer, adminToken } = await testPerson(db, randomUUID(), "reviewer");
  for (const request of requestsFor(readAt(path))) {
    const text = await textOf(await call(readAt(path).handler, { ...request, token: adminToken }));
    const entries = await db.query(sql`SELECT 1 FROM audit_entries WHERE actor_id = ${viewer.personId}`);
    if (text.includes(MARKER)) expect(entries, "give the route `excerpts`").not.toEqual([]);
  }
});

test("a search does not even say that there is a match", async () => {
  const [{ text }] = await answers(readAt("/api/v1/search"), other);
  expect(JSON.parse(text)).toEqual({ items: [], nextCursor: null });
});

test("another member still sees the costs and the count of blocks", async () => {
  for (const path of ["/api/v1/cost", "/api/v1/blocks/summary"]) {
    const [[theirs], [own]] = [await answers(readAt(path), other), await answers(readAt(path), author)];
    expect(theirs.text).toBe(own.text);
    expect(theirs.text).toMatch(/"(costUsd|blocks)":[\d.]*[1-9]/);
  }
});

test("every download is in the audit log, and the log holds no content", async () => {
  const logged = async () => (await db.query(sql`SELECT 1 FROM audit_entries WHERE action = 'data.exported'`)).length;
  let downloads = 0;
  for (const endpoint of reads.filter(({ handler }) => handler.spec.produces)) {
    for (const request of requestsFor(endpoint)) {
      const before = await logged();
      const response = await call(endpoint.handler, { ...request, token: author });
      await textOf(response);
      if (!response.headers.has("content-disposition")) continue;
      expect(await logged(), endpoint.path).toBe(before + 1);
      downloads++;
    }
  }
  expect(downloads).toBeGreaterThan(0);
  expect(JSON.stringify(await db.query(sql`SELECT * FROM audit_entries`))).not.toContain(MARKER);
}, 60_000);

test("sharing a session opens that one alone", async () => {
  await db.query(sql`UPDATE streams SET shared = true WHERE session_id = ${ids.id}`);
  const [{ text }] = await answers(readAt("/api/v1/search"), other);
  await db.query(sql`UPDATE streams SET shared = false`);
  expect(new Set(JSON.parse(text).items.map(({ sessionId }) => sessionId))).toEqual(new Set([ids.id]));
});
