import { hash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { MAX_BATCH_LINES, MAX_RECORD_BYTES } from "@/lib/model/limits";
import { sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { projectPending } from "@/lib/server/projection";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { readRecords } from "@/lib/server/store";
import { decompress } from "@/lib/server/store/codec";
import { reportedSender } from "@/lib/server/team";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { version } from "@/package.json";
import { ingestNdjson, ingestRecords } from ".";
import { postEvents } from "./events-route";
import { ingestHttpHook } from "./http-hook";

const db = await testDb();
const ada = (await testPerson(db, "ada")).sender;

const send = (text) => ingestNdjson(db, ada, Buffer.from(text));
const prompt = (id, text = "Hello") => sessionRecords(id).hook(0, "UserPromptSubmit", { prompt: text });

async function payloads(id) {
  const all = [];
  for await (const record of readRecords(db, id)) all.push(record.payload);
  return all;
}

test("a record is stored once, within a batch, across batches and in a race", async () => {
  const [first, second] = [prompt("once"), prompt("once")];
  expect(await ingestRecords(db, ada, [first, first])).toEqual({ accepted: 1, duplicates: 1, rejected: [] });
  const raced = await Promise.all([1, 2, 3, 4].map(() => ingestRecords(db, ada, [first, second])));
  expect(raced.map((result) => result.accepted).sort()).toEqual([0, 0, 0, 1]);
  expect(await payloads("once")).toHaveLength(2);
  expect((await ingestRecords(db, ada, [{ ...prompt("elsewhere"), id: first.id }])).accepted).toBe(1);
});

test("small batches that share a statement each get their own answer", async () => {
  const bo = (await testPerson(db, "bo")).sender;
  const [known, twice] = [prompt("shared-known"), prompt("shared-twice")];
  await ingestRecords(db, ada, [known]);
  const answers = await Promise.all([
    ingestRecords(db, ada, [known, prompt("shared-known")]),
    ingestRecords(db, bo, [prompt("shared-known")]),
    ingestRecords(db, bo, [prompt("shared-bo"), prompt("shared-bo")]),
    ingestRecords(db, ada, [twice]),
    ingestRecords(db, ada, [twice]),
  ]);
  const counts = answers.map(({ accepted, duplicates, rejected }) => `${accepted} ${duplicates} ${rejected.length}`);
  expect(counts.slice(0, 3)).toEqual(["1 1 0", "0 0 1", "2 0 0"]);
  expect(counts.slice(3).sort()).toEqual(["0 1 0", "1 0 0"]);
  const owners = await db.prisma.sessionOwner.findMany({
    where: { sessionId: { startsWith: "shared-" } },
    orderBy: { sessionId: "asc" },
  });
  expect(owners.map(({ personId }) => personId)).toEqual([bo.personId, ada.personId, ada.personId]);
});

test("no header spares a batch the server's redaction", async () => {
  // What a collector of 0.2.0 sends with an import, and what anyone can work out.
  const fingerprint = hash("sha256", JSON.stringify([version, []]), "base64url");
  await call(postEvents, {
    token: (await testPerson(db, "ada")).ingestToken,
    headers: { "x-hookscope-redacted": fingerprint },
    body: JSON.stringify(prompt("said-redacted", "DB_PASSWORD=correct-horse-7")),
  });
  expect((await payloads("said-redacted"))[0].prompt).toBe("DB_PASSWORD=[REDACTED]");
});

test("a bad line is named with its reason and costs no other", async () => {
  const good = () => JSON.stringify(prompt("mixed"));
  const bad = (change) => JSON.stringify({ ...prompt("mixed"), ...change });
  const cases = [
    [good().slice(0, -9), "valid JSON"],
    ["[1]", "not a JSON object"],
    [bad({ id: "" }), "id is missing"],
    [bad({ id: "a\0b" }), "NUL"],
    [bad({ at: "2027-02-30T00:00:00Z" }), "ISO time"],
    [bad({ at: "2027-01-02T09:30:00" }), "with a zone"],
    [bad({ source: "email" }), "source must be"],
    [bad({ payload: "text" }), "payload is missing"],
    [bad({ payload: {} }), "payload.session_id"],
    [good().replace('"Hello"', `${"[".repeat(100_000)}${"]".repeat(100_000)}`), "nested"],
    [JSON.stringify(prompt("mixed", "x".repeat(MAX_RECORD_BYTES))), "over the limit"],
  ];
  expect(await send([good(), ...cases.map(([line]) => line), good()].join("\n"))).toEqual({
    accepted: 2,
    duplicates: 0,
    rejected: cases.map(([, reason], n) => ({ line: n + 2, reason: expect.stringContaining(reason) })),
  });
});

test("a BOM, CRLF and blank lines change nothing", async () => {
  const lines = [prompt("saved", "one"), prompt("saved", "two")].map((line) => JSON.stringify(line));
  expect(await send(`\uFEFF${lines.join("\r\n\r\n \n")}\r\n`)).toEqual({ accepted: 2, duplicates: 0, rejected: [] });
  expect((await payloads("saved")).map((payload) => payload.prompt).sort()).toEqual(["one", "two"]);
});

test("NUL, lone surrogates, emoji and unknown fields are stored as they are", async () => {
  const text = "a\0b \ud83d \udc00 😀 \\u0000";
  const line = sessionRecords("odd").hook(0, "UserPromptSubmit", {
    prompt: text,
    cwd: text,
    prompt_id: text,
    later: { field: [1] },
  });
  await send(JSON.stringify(line));
  await projectPending(db);
  expect(await payloads("odd")).toEqual([line.payload]);
  expect(await db.query(sql`SELECT title FROM sessions WHERE session_id = 'odd'`)).toEqual([
    { title: "a\uFFFDb \uFFFD \uFFFD 😀 \\u0000" },
  ]);
});

test("a secret is masked before it is stored, wherever in the line it stands", async () => {
  const key = `sk-ant-api03-${"a1B2".repeat(20)}`;
  const beside = [{ note: key }, { context: { branch: `fix/${key}` } }, { context: { note: key } }, { context: key }];
  const lines = [prompt("secret", `Use ${key} here`), ...beside.map((fields) => ({ ...prompt("secret"), ...fields }))];
  expect((await send(lines.map((line) => JSON.stringify(line)).join("\n"))).accepted).toBe(5);
  const [chunk] = await db.query(sql`SELECT texts, facts FROM chunks WHERE session_id = 'secret'`);
  for (const part of Object.values(chunk)) expect((await decompress(part)).toString()).not.toContain(key);
  const [{ lines: stored }] = await db.query(sql`SELECT lines FROM payload_groups WHERE session_id = 'secret'`);
  expect(stored.toString()).not.toContain(key);
});

test("a batch with too many lines is refused whole", async () => {
  await expect(send("{}\n".repeat(MAX_BATCH_LINES + 1))).rejects.toMatchObject({ status: 413 });
});

test("an http hook's events keep their order within a millisecond", async () => {
  const now = new Date();
  for (const text of ["one", "two", "three"])
    await ingestHttpHook(db, ada, Buffer.from(JSON.stringify(prompt("http", text).payload)), now);
  expect((await payloads("http")).map((payload) => payload.prompt)).toEqual(["one", "two", "three"]);
  await expect(ingestHttpHook(db, ada, gzipSync("{}"), now)).rejects.toMatchObject({ status: 400 });
});

describe("a session's owner", () => {
  const service = { personId: "reported", collectorId: null, selfReported: true };

  test("is the only one who can write to it", async () => {
    await ingestRecords(db, ada, [prompt("owned")]);
    for (const other of [(await testPerson(db, "bo")).sender, service]) {
      const { rejected } = await ingestRecords(db, other, [prompt("owned")]);
      expect(rejected).toEqual([{ line: 1, reason: "The session belongs to another person." }]);
    }
  });

  test("is the only one who can take it over, if a service token named them", async () => {
    await ingestRecords(db, await reportedSender(db, "Ada@example.com", null), [prompt("named")]);
    expect((await ingestRecords(db, (await testPerson(db, "bo")).sender, [prompt("named")])).accepted).toBe(0);
    expect((await ingestRecords(db, ada, [prompt("named")])).accepted).toBe(1);
  });

  test("takes it over from a service token, which has left figures and no content", async () => {
    await ingestRecords(db, service, [prompt("adopted", "Private words")]);
    await ingestRecords(db, ada, [sessionRecords("adopted").hook(1, "Stop")]);
    await projectPending(db);
    expect(await db.query(sql`SELECT person_id, prompts FROM sessions WHERE session_id = 'adopted'`)).toEqual([
      { person_id: ada.personId, prompts: 1 },
    ]);
    expect(JSON.stringify(await payloads("adopted"))).not.toContain("Private");
  });
});
