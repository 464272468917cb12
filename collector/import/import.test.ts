import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeServer } from "../testing/fake-server";
import { jsonl, machine, put } from "../testing/machine";

async function running() {
  const [m, server] = [machine(), await fakeServer()];
  m.runLocally(server);
  return { m, server, ids: () => server.records("transcript").map(({ id }) => id) };
}

test("finds every layout, newest first, and gives a row without a session its file's", async () => {
  const { m, server, ids } = await running();
  const dir = join(m.transcript(), "..");
  const files = {
    "renamed.jsonl": [m.row("main1", { sessionId: undefined }), m.row("main2")],
    "agent-flat.jsonl": [m.row("flat")],
    "s1/subagents/workflows/w1/agent-deep.jsonl": [m.row("deep")],
    "s1/subagents/workflows/w1/journal.jsonl": [m.row("journal")],
  };
  Object.entries(files).forEach(([name, rows], age) => {
    fs.utimesSync(put(join(dir, name), jsonl(rows)), 1000 - age, 1000 - age);
  });
  put(join(dir, "s1/subagents/workflows/w1/agent-deep.meta.json"), '\ufeff{"toolUseId": "t1"}');
  fs.symlinkSync(dir, join(dir, "loop"));

  expect(await m.cli("import")).toMatchObject({ code: 0, stderr: "" });
  expect(ids()).toEqual(["main1", "main2", "flat", "deep"]);
  expect(server.records("transcript").map(({ payload }) => payload.sessionId)).toEqual(["s1", "s1", "s1", "s1"]);
  expect(server.records("collector")).toMatchObject([{ payload: { agent_id: "deep", tool_use_id: "t1" } }]);
});

test("a restored history, whose files all look new, goes by the times of their last rows", async () => {
  const { m, ids } = await running();
  const daysAgo = { old: 400, today: 0, older: 500, yesterday: 1 };
  for (const [id, days] of Object.entries(daysAgo)) {
    const row = m.row(id, { sessionId: id, timestamp: new Date(Date.now() - days * 86_400_000).toISOString() });
    put(m.transcript(id), jsonl([{ ...row, toolUseResult: "x".repeat(days * 20) }]));
  }
  await m.cli("import");
  expect(ids()).toEqual(["today", "yesterday", "old", "older"]);
});

test("a broken line is named and costs nothing else", async () => {
  const { m, ids } = await running();
  const [a, b, c, d, e] = ["a", "b", "c", "d", "e"].map((id) => JSON.stringify(m.row(id)));
  put(m.transcript(), `\ufeff${a}\r\n\r\n${b}${c}\r\nnot json\r\n${d}\r\n${e.slice(0, 30)}`);
  const { code, stderr } = await m.cli("import");
  expect([code, ids()]).toEqual([0, ["a", "b", "c", "d"]]);
  expect(stderr.match(/s1\.jsonl:\d+/g)).toEqual(["s1.jsonl:4", "s1.jsonl:6"]);

  fs.appendFileSync(m.transcript(), e.slice(30));
  expect(await m.cli("import")).toMatchObject({ code: 0, stderr: "" });
  expect(ids().at(-1)).toBe("e");
});

test("a file longer than any string is read to its end", async () => {
  const { m, ids } = await running();
  // A hole takes no disk, and reads as one line of NULs.
  fs.truncateSync(put(m.transcript(), jsonl([m.row("first")])), 600 * 2 ** 20);
  fs.appendFileSync(m.transcript(), `\n${jsonl([m.row("last")])}`);
  expect(await m.cli("import")).toMatchObject({ code: 0, stderr: expect.stringContaining("s1.jsonl:2") });
  expect(ids()).toEqual(["first", "last"]);
});

test("a row whose time cannot be read is named, and takes the time before it", async () => {
  const { m, server } = await running();
  const first = m.row("a");
  put(m.transcript(), jsonl([first, m.row("b", { timestamp: "2 January 2027" })]));
  expect(await m.cli("import")).toMatchObject({ code: 0, stderr: expect.stringContaining("line 2 has a time") });
  expect(server.records().map(({ at }) => at)).toEqual([first.timestamp, first.timestamp]);
});

test("an unreadable file is named and fails the command, while the rest imports", async () => {
  const { m, ids } = await running();
  put(m.transcript(), jsonl([m.row("a")]));
  fs.symlinkSync("/no/such/file", m.transcript("dangling"));
  put(m.transcript("utf16"), Buffer.from(`\ufeff${jsonl([m.row("b"), m.row("c")])}`, "utf16le"));
  const { code, stderr } = await m.cli("import");
  expect([code, ids()]).toEqual([1, ["a"]]);
  expect(stderr).toMatch(/Could not import .*dangling\.jsonl: it does not exist/);
  expect(stderr).toMatch(/Could not import .*utf16\.jsonl: it is not a transcript in UTF-8/);
});

test("a second import sends only what is new, and another server gets everything", async () => {
  const { m, server } = await running();
  put(m.transcript(), jsonl([m.row("a")]));
  await m.cli("import");
  expect((await m.cli("import")).stdout).toContain("Skipped 1 file with nothing new");
  fs.appendFileSync(m.transcript(), jsonl([m.row("b")]));
  await m.cli("import");
  expect(server.bodies.map((body) => JSON.parse(body).id)).toEqual(["a", "b"]);
  expect((await m.cli("import", "--again")).stdout).toContain("Skipped 2 repeated records");

  const team = await fakeServer();
  await m.connect(team);
  await m.cli("import");
  expect(team.records()).toHaveLength(2);
});

test("it fails without the server, and for rows that the server rejects", async () => {
  const { m, server, ids } = await running();
  put(m.transcript(), jsonl([m.row("a")]));
  server.reject = () => "The session belongs to another person.";
  expect(await m.cli("import")).toMatchObject({ code: 1, stderr: expect.stringContaining("another person") });
  await server.stop();
  expect(await m.cli("import")).toMatchObject({ code: 1, stderr: expect.stringContaining("hookscope start") });
  server.reject = () => null;
  await server.start();
  expect([(await m.cli("import")).code, ids()]).toEqual([0, ["a"]]);
});

test("kill -9 and failing batches lose no row", async () => {
  const { m, server, ids } = await running();
  // Every tenth row is longer than a chunk.
  const text = (n) => "é😀 ".repeat(n % 10 === 0 ? 90_000 : 5000);
  const rows = Array.from({ length: 200 }, (_, n) => m.row(`u${n}`, { message: { content: text(n) } }));
  put(m.transcript(), jsonl(rows));
  for (const fatalBatch of [1, 3]) {
    const child = m.start("import");
    let batches = 0;
    server.fault = (response) => ++batches === fatalBatch && child.kill("SIGKILL") && response.destroy();
    await once(child, "exit");
  }
  let batches = 0;
  server.fault = (response) => ++batches % 2 === 1 && response.writeHead(503).end();
  expect((await m.cli("import")).code).toBe(0);
  expect(ids().sort()).toEqual(rows.map(({ uuid }) => uuid).sort());
  expect(server.records().every(({ id, payload }) => payload.message.content === text(Number(id.slice(1))))).toBe(true);
});
