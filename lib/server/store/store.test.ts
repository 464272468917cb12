import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { projectPending } from "@/lib/server/projection";
import { feed } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { testDb } from "@/lib/server/testing";
import { readRecords, readSpans, transformSession } from ".";
import { packSession } from "./pack";

const db = await testDb();

async function records(id, range) {
  const all = [];
  for await (const record of readRecords(db, id, range)) all.push(record);
  return all;
}

const storedBytes = async (id) =>
  (await db.query(sql`SELECT sum(length(payloads)) AS bytes FROM chunks WHERE session_id = ${id}`))[0].bytes;

test("output that a hook and a transcript both carry is stored once", async () => {
  const s = sessionRecords("both");
  const outputs = Array.from({ length: 40 }, () => randomBytes(3000).toString("hex"));
  for (const [n, stdout] of outputs.entries()) {
    await feed(db, [s.hook(n, "PostToolUse", { tool_use_id: `t${n}`, tool_response: { stdout } })]);
  }
  const hooksAlone = await storedBytes("both");
  const results = outputs.map((stdout, n) =>
    s.row(n, {
      type: "user",
      message: { content: [{ type: "tool_result", tool_use_id: `t${n}`, content: stdout }] },
      toolUseResult: { stdout },
    }),
  );
  await feed(db, results);
  const before = await records("both");
  await packSession(db, "both");
  expect(await storedBytes("both")).toBeLessThan(1.1 * hooksAlone);
  expect(await records("both")).toEqual(before);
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
  const range = { fromMs: Date.parse(lines[10].at), toMs: Date.parse(lines[50].at) };
  expect(ids(await records("ordered", range))).toEqual(ids(lines.slice(10, 51)));
});

test("a transform reaches the payloads and all that was derived from them", async () => {
  await feed(db, [sessionRecords("masked").hook(0, "UserPromptSubmit", { prompt: "Project Falcon" })]);
  await transformSession(db, "masked", (line) => ({ ...line, payload: { ...line.payload, prompt: "Project X" } }));
  await projectPending(db);
  const readable = JSON.stringify([await records("masked"), await readSpans(db, "masked")]);
  expect([readable.includes("Falcon"), readable.includes("Project X")]).toEqual([false, true]);
});
