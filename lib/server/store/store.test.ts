import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { ingestNdjson } from "@/lib/server/ingest";
import { projectPending } from "@/lib/server/projection";
import { feed, TEST_SENDER } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { testDb } from "@/lib/server/testing";
import { removeContent } from "@/lib/server/upkeep/retention/expire-content";
import { readRecords, readSpans, transformSession } from ".";
import { packSession } from "./pack";

const db = await testDb();

async function records(id, where) {
  const all = [];
  for await (const record of readRecords(db, id, where)) all.push(record);
  return all;
}

const storedBytes = async (id) =>
  (await db.query(sql`SELECT sum(pg_column_size(lines)) AS bytes FROM payload_groups WHERE session_id = ${id}`))[0]
    .bytes;

test("output that a hook and a transcript both carry is stored once", async () => {
  const s = sessionRecords("both");
  const outputs = Array.from({ length: 40 }, () => randomBytes(3000).toString("hex"));
  for (const [n, stdout] of outputs.entries()) {
    await feed(db, [s.hook(n, "PostToolUse", { tool_use_id: `t${n}`, tool_response: { stdout } })]);
  }
  const hooksAlone = await storedBytes("both");
  for (const [n, stdout] of outputs.entries()) {
    const message = { content: [{ type: "tool_result", tool_use_id: `t${n}`, content: stdout }] };
    await feed(db, [s.row(n, { type: "user", message, toolUseResult: { stdout } })]);
  }
  const before = await records("both");
  await packSession(db, "both");
  expect(await storedBytes("both")).toBeLessThan(1.3 * hooksAlone);
  expect(await records("both")).toEqual(before);
  expect(await db.prisma.chunk.count({ where: { sessionId: "both" } })).toBe(1);
});

const nested = `${"[".repeat(190)}${"]".repeat(190)}`;

test.each([
  ["plain", '"naïve 😀"', '"naïve 😀"'],
  ["nul", String.raw`{"a\u0000": "b\u0000"}`, '{"a\uFFFD": "b\uFFFD"}'],
  ["surrogates", String.raw`"\uD83D \ude00 \ud83d\ude00"`, '"\uFFFD \uFFFD 😀"'],
  ["backslash", String.raw`"\\u0000"`, String.raw`"\\u0000"`],
  ["not UTF-8", Buffer.from([0x22, 0xff, 0x22]), '"\uFFFD"'],
  ["exponents", "[1e999999 , -2.5E-99999, 0e99999999999]", "[null, 0, 0]"],
  ["digits", `0.5${"0".repeat(20_000)}`, "0.5"],
  ["beyond a double", "12345678901234567891", "12345678901234567891"],
  ["nested", nested, nested],
])("SQL reads a payload, and the API gets it back exactly: %s", async (id, json, inSql) => {
  const head = `{"id":"1","at":"2027-01-02T03:04:05.678Z","payload":{"session_id":"${id}","value":`;
  await ingestNdjson(db, TEST_SENDER, Buffer.concat([head, json, "}}"].map((part) => Buffer.from(part))));
  const found = await db.query(sql`
    SELECT at, (convert_from(substr(lines, line_start, line_bytes), 'UTF8')::jsonb #> '{payload,value}')::text AS value
    FROM records r JOIN payload_groups g ON (g.session_id, g.id) = (r.session_id, r.group_id) WHERE r.session_id = ${id}`);
  expect(found).toEqual([{ at: new Date("2027-01-02T03:04:05.678Z"), value: inSql }]);
  const [{ payload }] = await records(id);
  expect(JSON.stringify(payload.value)).toBe(JSON.stringify(JSON.parse(json.toString())));
});

test("a record's row names its source, event and tool, and keeps them when its content expires", async () => {
  const s = sessionRecords("named");
  const message = { id: "m", content: [{ type: "text" }, { type: "tool_use", id: "t", name: "Read" }] };
  await feed(db, [
    s.hook(0, "PreToolUse", { tool_name: "a\0b\ud800", type: "other" }),
    s.row(1, { type: "assistant", message }),
    s.hook(2, "Stop", {}),
  ]);
  const [, second, last] = await records("named");
  await db.transaction((tx) => removeContent(tx, "named", new Date(second.at)));
  const rows = await db.prisma.record.findMany({ where: { sessionId: "named" }, orderBy: { at: "asc" } });
  expect(rows).toMatchObject([
    { source: "hook", name: "PreToolUse", tool: "a\uFFFDb\uFFFD", groupId: null, lineBytes: null },
    { source: "transcript", name: "assistant", tool: "Read", groupId: null },
    { source: "hook", name: "Stop", tool: null, lineStart: 1 },
  ]);
  expect(await records("named")).toEqual([last]);
});

test("records come back in time order, whole or by range, however their chunks overlap", async () => {
  const s = sessionRecords("ordered");
  const lines = Array.from({ length: 60 }, (_, n) => s.hook(n, "Notification", { message: "x ".repeat(100_000) }));
  for (const batch of [
    lines.filter((_, n) => n % 3 === 0),
    ...lines
      .filter((_, n) => n % 3)
      .reverse()
      .map((line) => [line]),
  ]) {
    await feed(db, batch);
  }
  const ids = (some) => some.map((line) => line.id);
  expect(ids(await records("ordered"))).toEqual(ids(lines));
  const range = sql`at BETWEEN ${lines[10].at} AND ${lines[50].at}`;
  expect(ids(await records("ordered", range))).toEqual(ids(lines.slice(10, 51)));
});

test("a transform reaches the payloads and all that was derived from them", async () => {
  await feed(db, [sessionRecords("masked").hook(0, "UserPromptSubmit", { prompt: "Project Falcon" })]);
  await transformSession(db, "masked", (line) => ({ ...line, payload: { ...line.payload, prompt: "Project X" } }));
  await projectPending(db);
  const readable = JSON.stringify([await records("masked"), await readSpans(db, "masked")]);
  expect([readable.includes("Falcon"), readable.includes("Project X")]).toEqual([false, true]);
});
