import { expect, test } from "vitest";
import { call } from "@/lib/server/http/testing/call";
import { feed, recording } from "@/lib/server/projection/testing";
import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { read, readAll } from "@/lib/server/reads/testing/read-api";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { GET as search } from "./route";

const db = await testDb();
const [ada, bob] = [await testPerson(db, "ada", "owner"), await testPerson(db, "bob")];
const found = async (q, person = ada) =>
  (await readAll(search, person, { q })).map((match) => match.spanId ?? match.sessionId);

const mixed = hookSession("7c1f09aa-mixed")
  .prompt(`Исправь корзину und die Straße, 修复购物车. ${"filler ".repeat(500)}The very end`, "prompt-5e2d77")
  .call("Bash", { command: "npm run lint -- --max=100% \\\n  --fix" }, { id: "toolu_01AbCdEf" })
  .call("Read", { file_path: "/work/shop/src/CartTotal.ts" }, { id: "read", error: "ENOENT\0: no such file" })
  .call("mcp__tracker__create_issue", { title: "Flaky checkout" }, { id: "mcp" })
  .stop();
const denied = recording("hook-deny");
await feed(db, [...mixed.take(), ...denied.hooks, ...denied.transcripts], ada.sender);

test.each([
  ["КОРЗИН", "prompt-5e2d77"],
  ["strasse", "prompt-5e2d77"],
  ["购物", "prompt-5e2d77"],
  ["he very en", "prompt-5e2d77"],
  ["prompt-5e2d77", "prompt-5e2d77"],
  ["=100% \\ --fix", "toolu_01AbCdEf"],
  ["01abcdef", "toolu_01AbCdEf"],
  ["rttotal.t", "read"],
  ["enoent\0", "read"],
  ["tracker__create", "mcp"],
  ["flaky check", "mcp"],
  ["mcp", "mcp"],
  ["7C1F09AA", "7c1f09aa-mixed"],
])("%j finds %s alone", async (q, id) => {
  expect(await found(q)).toEqual([id]);
});

test("a period holds its start and not its end", async () => {
  const [{ at }] = await readAll(search, ada, { q: "flaky check" });
  expect(await readAll(search, ada, { q: "flaky check", from: at })).toHaveLength(1);
  expect(await readAll(search, ada, { q: "flaky check", to: at })).toEqual([]);
  expect(await readAll(search, ada, { q: "flaky check", from: "2999-01-01" })).toEqual([]);
});

test.each(["npm%lint", "l_nt", "' OR 1=1 --", "7c1f", "fix /work"])("%j finds nothing", async (q) => {
  expect(await found(q)).toEqual([]);
});

test("a block is found by its reason", async () => {
  const [{ reason, spanId }] = await db.prisma.block.findMany();
  expect(await found(reason.slice(-25).toUpperCase())).toContain(spanId);
});

test("a member finds only their own sessions", async () => {
  await feed(db, hookSession("bobs").prompt("корзину", "bobs-prompt").take(), bob.sender);
  expect(await found("корзину", bob)).toEqual(["bobs-prompt"]);
  expect(await found("7c1f09aa", bob)).toEqual([]);
});

test("pages hold each match once, newest first, as a long session grows", async () => {
  const long = hookSession("long-session", Date.now() - 3_600_000);
  const expected = [];
  for (let batch = 0; batch < 3; batch++) {
    for (let turn = 0; turn < 100; turn++) {
      expected.unshift(`call-${expected.length}`);
      long.prompt("Again").call("Bash", { command: "make needle" }, { id: expected[0] }).stop();
    }
    await feed(db, long.take(), ada.sender);
  }
  expect(await db.prisma.searchSegment.count({ where: { sessionId: "long-session" } })).toBeGreaterThan(1);
  const matches = await readAll(search, ada, { q: "needle", limit: 37 });
  expect(matches.map((match) => match.spanId)).toEqual(expected);
  expect(
    (await read(search, ada, { q: "long-session", limit: 1000 })).items.filter(({ kind }) => kind === "session"),
  ).toHaveLength(1);
});

test.each(["", "   ", "x".repeat(1001)])("an empty or overlong query is refused", async (q) => {
  expect((await call(search, { token: ada.readToken, query: { q } })).status).toBe(400);
});
