import { expect, test } from "vitest";
import { z } from "zod";
import { readSetting, writeSetting } from "@/lib/server/settings";
import { testDb } from "@/lib/server/testing";
import { saveHeartbeat } from "./collectors/save-heartbeat";
import { listAudit } from "./list-audit";
import { ensurePerson } from "./people/people";
import { createLink, redeemLink } from "./sign-in/links";
import { testPerson } from "./testing/test-person";
import { revokeToken } from "./tokens/revoke-token";
import { createToken } from "./tokens/tokens";

// Depending on its arguments and the schema, Prisma makes a write one statement, or a read and then a write.

const db = await testDb();
const ada = await testPerson(db, "ada");
const { personId } = ada.viewer;
const atOnce = (work) => Promise.all(Array.from({ length: 6 }, work));

test("a person who is added many times at once is added once", async () => {
  const people = await atOnce(() => ensurePerson(db, { email: "new@example.com" }));
  expect(new Set(people.map(({ personId }) => personId)).size).toBe(1);
  expect(people.filter(({ added }) => added)).toHaveLength(1);
});

test("first writes of a setting or a heartbeat do not collide", async () => {
  await atOnce(() => writeSetting(db, "new", ["a"]));
  expect(await readSetting(db, "new", z.array(z.string()))).toEqual(["a"]);
  await atOnce(() => saveHeartbeat(db, ada.sender, "token", { version: "1", backlog: 0, dropped: 0, setAside: 0 }));
  expect(await db.prisma.collector.count()).toBe(1);
});

test("a link is redeemed once", async () => {
  const [, code] = (await createLink(db, "sign-in", personId)).path.split("=");
  expect((await atOnce(() => redeemLink(db, "sign-in", code))).filter(Boolean)).toEqual([personId]);
});

test("a token is revoked once", async () => {
  const { id } = await createToken(db, { personId, scope: "read", name: "Once" });
  await atOnce(() => revokeToken(db, ada.viewer, id).catch(({ status }) => expect(status).toBe(404)));
  expect(await db.prisma.auditEntry.count({ where: { action: "token.revoked" } })).toBe(1);
});

test("audit entries of one millisecond are each listed once", async () => {
  const entry = (id, ms) => ({ id, at: new Date(ms), action: "tied", detail: {} });
  await db.prisma.auditEntry.createMany({ data: [entry("z", 1), entry("a", 2), entry("b", 2), entry("c", 2)] });
  const first = await listAudit(db, { limit: 2, action: "tied" });
  const second = await listAudit(db, { limit: 2, action: "tied", cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(["c", "b", "a", "z"]);
});
