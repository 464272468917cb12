import { describe, expect, test } from "vitest";
import { GET as listEvents } from "@/app/api/v1/events/route";
import { sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { ingestRecords } from "@/lib/server/ingest";
import { feed } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { removeContent } from "@/lib/server/upkeep/retention/expire-content";
import { hookSession } from "../testing/hook-session";
import { read, readAll } from "../testing/read-api";

const START = Date.parse("2027-01-02T09:00:00Z");
const db = await testDb();
const [ada, bo, owner] = [await testPerson(db, "ada"), await testPerson(db, "bo"), await testPerson(db, "oz", "owner")];

const shop = hookSession("shop", START, { repo: "github.com/acme/shop" })
  .prompt("Fix the Straße\ntests")
  .call("Bash", { command: "npm test" })
  .call("Edit", { file_path: "/work/shop/a.md" })
  .event("Teleport", { destination: { planet: "Mars\0\ud800" } })
  .take();
/** Its times are those of `shop`, so that a page ends between events of one millisecond. */
const infra = hookSession("infra", START, { repo: "github.com/acme/infra" })
  .prompt("Deploy")
  .call("Bash", { command: "git push" })
  .take();
await feed(db, shop, ada.sender);
await feed(db, infra, bo.sender);

const names = (items) => items.map(({ sessionId, event }) => `${sessionId} ${event}`);

describe("the list", () => {
  test("gives whole payloads, newest first, whatever the size of a page", async () => {
    const sent = JSON.parse(JSON.stringify(shop));
    const expected = sent.toReversed().map(({ id, at, payload }) => ({ id, at, sessionId: "shop", payload }));
    for (const limit of [1, 2, 6, 100]) expect(await readAll(listEvents, ada, { limit })).toMatchObject(expected);
    const all = await readAll(listEvents, owner, { limit: 1 });
    expect(all).toHaveLength(shop.length + infra.length);
    expect(all).toEqual((await read(listEvents, owner)).items);
    expect((await read(listEvents, ada, { limit: shop.length })).nextCursor).toBeNull();
  });

  test.each([
    [{ event: "PreToolUse", tool: "Bash" }, ["shop PreToolUse", "infra PreToolUse"]],
    [{ event: "Teleport" }, ["shop Teleport"]],
    [{ tool: "Edit" }, ["shop PostToolUse", "shop PreToolUse"]],
    [{ session: "infra", event: "PostToolUse" }, ["infra PostToolUse"]],
    [{ project: "github.com/acme/infra", event: "UserPromptSubmit" }, ["infra UserPromptSubmit"]],
    [{ person: ada.viewer.personId, event: "UserPromptSubmit" }, ["shop UserPromptSubmit"]],
    [{ to: "2027-01-02T09:00:02Z" }, ["shop UserPromptSubmit", "infra UserPromptSubmit"]],
    [{ q: "STRASSE tests" }, ["shop UserPromptSubmit"]],
    [{ q: "planet" }, ["shop Teleport"]],
    [{ q: "git push", limit: 1 }, ["infra PostToolUse", "infra PreToolUse"]],
    [{ q: "\0nowhere" }, []],
  ])("is narrowed by %j", async (query, expected) => {
    expect(names(await readAll(listEvents, owner, query))).toEqual(expected);
  });

  test("has a member's own sessions and the shared ones", async () => {
    expect(await readAll(listEvents, bo, { session: "shop" })).toEqual([]);
    await db.query(sql`UPDATE session_owners SET shared = session_id = 'shop'`);
    expect(await readAll(listEvents, bo, { session: "shop" })).toHaveLength(shop.length);
    await db.query(sql`UPDATE session_owners SET shared = false`);
  });

  test("can leave out the payloads and keep a line of each", async () => {
    const { items } = await read(listEvents, bo, { payloads: false });
    expect(items.map(({ summary, payload }) => [summary, payload])).toEqual([
      ["git push", null],
      ["git push", null],
      ["Deploy", null],
    ]);
  });

  test("has expired events only on request, and an event before it is derived", async () => {
    const cy = await testPerson(db, "cy");
    await ingestRecords(db, cy.sender, hookSession("old", START).prompt("Secret").stop().take());
    await db.transaction((tx) => removeContent(tx, "old", new Date(START + 1000)));
    expect(names(await readAll(listEvents, cy))).toEqual(["old Stop"]);
    expect(await readAll(listEvents, cy, { expired: true })).toMatchObject([
      { event: "Stop", expired: false },
      { event: "UserPromptSubmit", expired: true, payload: null, summary: null },
    ]);
  });

  test("ends a page of large payloads early, and loses none", async () => {
    const di = await testPerson(db, "di");
    const large = hookSession("large", START);
    for (let count = 0; count < 3; count++) large.event("Dump", { text: "a ".repeat(3_000_000) });
    await ingestRecords(db, di.sender, large.take());
    expect((await read(listEvents, di, { payloads: false })).items).toHaveLength(2);
    expect(await readAll(listEvents, di, { payloads: false })).toHaveLength(3);
  });

  test("refuses a cursor that it did not give out", async () => {
    expect((await call(listEvents, { token: ada.readToken, query: { cursor: "x" } })).status).toBe(400);
  });
});
