import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { type Db, sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { feed } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import type { Endpoint } from "./routes";
import { MARKER, markedRecords } from "./testing/marked-records";
import { answersOf, type Ids, reads, requestsFor, textOf } from "./testing/read-routes";

let db: Db;
let author: string;
let other: string;
/** All name one blocked call. */
let ids: Ids;

beforeAll(async () => {
  db = await testDb();
  const ada = await testPerson(db, "ada");
  [author, other] = [ada.adminToken, (await testPerson(db, "bo")).adminToken];
  await feed(db, markedRecords(), ada.sender);
  [ids] = await db.query(sql`
    SELECT session_id AS id, id AS "blockId", span_id AS "spanId",
      (SELECT min(id) FROM records r WHERE r.session_id = b.session_id AND name = 'PreToolUse') AS "eventId" FROM blocks b
    WHERE by = 'rule' AND tool = 'Bash' ORDER BY at LIMIT 1`);
}, 120_000);

const answers = (endpoint: Endpoint, token: string) => answersOf(db, endpoint, ids, token);
const readAt = (path: string) => reads.find((endpoint) => endpoint.path === path) as Endpoint;
const showsMarker = async (path: string, token: string) =>
  (await answers(readAt(path), token)).some(({ text }) => text.includes(MARKER));

test.each(reads.map(({ path }) => path))("%s gives another member no content", async (path) => {
  // Otherwise a request that fails for everyone would pass: add what the route needs to REQUIRED_VALUES or `ids`.
  const [plain] = requestsFor(readAt(path), ids);
  const own = await call(readAt(path).handler, { ...plain, token: author });
  expect(own.status, await textOf(db, own)).toBe(200);

  for (const { query, status, text } of await answers(readAt(path), other)) {
    expect(status, JSON.stringify(query)).toBeLessThan(500);
    expect(new RegExp(`.{0,200}${MARKER}`).exec(text)?.[0], JSON.stringify(query)).toBeUndefined();
  }
});

const WITH_CONTENT = [
  ...["sessions", "sessions/{id}", "sessions/{id}/blocks/{blockId}", "sessions/{id}/spans/{spanId}"],
  ...["timeline", "events", "events/{eventId}", "conversation", "export"].map((path) => `sessions/{id}/${path}`),
  ...["changes", "changes/diffs", "context"].map((path) => `sessions/{id}/${path}`),
  ...[
    "search",
    "blocks",
    "blocks/friction",
    "events",
    "events/fields",
    "hooks",
    "hooks/runs",
    "tools/calls",
    "cost",
    "switches",
    "cache-writes",
  ],
];

test.each(WITH_CONTENT)("the marker does reach its author, at /api/v1/%s", async (path) => {
  expect(await showsMarker(`/api/v1/${path}`, author)).toBe(true);
});

test.each(reads.map(({ path }) => path))("%s shows a reviewer no content without an audit entry", async (path) => {
  const { viewer, adminToken } = await testPerson(db, randomUUID(), "reviewer");
  for (const request of requestsFor(readAt(path), ids)) {
    const text = await textOf(db, await call(readAt(path).handler, { ...request, token: adminToken }));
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
    for (const request of requestsFor(endpoint, ids)) {
      const before = await logged();
      const response = await call(endpoint.handler, { ...request, token: author });
      await textOf(db, response);
      if (!response.headers.has("content-disposition")) continue;
      expect(await logged(), endpoint.path).toBe(before + 1);
      downloads++;
    }
  }
  expect(downloads).toBeGreaterThan(0);
  expect(JSON.stringify(await db.query(sql`SELECT * FROM audit_entries`))).not.toContain(MARKER);
}, 60_000);

test("sharing a session opens that one alone", async () => {
  await db.query(sql`UPDATE session_owners SET shared = true WHERE session_id = ${ids.id}`);
  const [{ text }] = await answers(readAt("/api/v1/search"), other);
  await db.query(sql`UPDATE session_owners SET shared = false`);
  expect(new Set(JSON.parse(text).items.map(({ sessionId }) => sessionId))).toEqual(new Set([ids.id]));
});
