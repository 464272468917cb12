import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { fakeServer } from "../testing/fake-server";
import { bundle, eventually, jsonl, machine, put } from "../testing/machine";
import { isAlive } from "./lease";

const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const numbersAt = (server) =>
  server
    .records("hook")
    .map(({ payload }) => payload.n)
    .sort((a, b) => a - b);

async function withWaiting(count, fields = {}) {
  const [m, server] = [machine(), await fakeServer()];
  await m.connect(server);
  for (const n of upTo(count)) m.leave(`${n + 1}-0.settings`, { n, ...fields });
  return { m, server };
}

test.each([
  ["a proxy's page", (response) => response.end("<html>Sign in to the network</html>")],
  ["other JSON", (response) => response.end('{"ok": true}')],
  ["a short count", (response) => response.end('{"accepted": 1, "duplicates": 0, "rejected": []}')],
  ["a redirect", (response) => response.writeHead(307, { location: "/elsewhere" }).end()],
  ["500", (response) => response.writeHead(500).end()],
  ["429", (response) => response.writeHead(429, { "retry-after": "60" }).end()],
  ["413 for anything", (response) => response.writeHead(413).end()],
  ["a cut before the acknowledgement", (response, _body, store) => store() && response.destroy()],
])("%s loses and repeats nothing", async (_name, fault) => {
  const { m, server } = await withWaiting(3);
  server.fault = fault;
  expect(await m.cli("flush", "--wait", "0.3")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Still holding"),
  });
  server.fault = () => false;
  expect((await m.cli("flush")).code).toBe(0);
  expect(numbersAt(server)).toEqual(upTo(3));
});

test("the log says why records wait and holds none of them, and flush keeps to Retry-After", async () => {
  const { m, server } = await withWaiting(1, { prompt: "confidential" });
  fs.rmSync(m.data("bin"), { recursive: true });
  server.fault = (response) => response.writeHead(429, { "retry-after": "60" }).end();
  await m.cli("flush", "--wait", "30");
  expect(server.bodies).toHaveLength(1);
  const log = fs.readFileSync(m.data("spool", "uploader.log"), "utf8");
  expect(log).toMatch(/Records are waiting: .* answered 429/);
  expect(log).not.toContain("confidential");
});

test("a hanging server holds up no hook, and flush takes over from the uploader that it holds", async () => {
  const { m, server } = await withWaiting(2);
  server.fault = () => {};
  expect(await m.fire({ n: 2, hook_event_name: "SessionEnd" })).toEqual({ code: 0, stdout: "", stderr: "" });
  await eventually(() => expect(server.bodies).not.toEqual([]));
  server.fault = () => false;
  expect((await m.cli("flush")).code).toBe(0);
  expect(numbersAt(server)).toEqual(upTo(3));
});

test("a revoked token loses nothing, and a week's wait keeps each event's time", async () => {
  const { m, server } = await withWaiting(2);
  const weekAgo = new Date(Math.floor(Date.now() / 1000 - 7 * 86_400) * 1000);
  for (const name of m.inbox()) fs.utimesSync(m.data("spool", "inbox", name), weekAgo, weekAgo);
  server.tokens = ["new-token"];
  server.people["new-token"] = "ada@example.com";
  expect((await m.cli("flush")).stderr).toContain("Get a new ingest token");
  await m.cli("install", "--url", server.url, "--token", "new-token");
  await eventually(() => expect(server.records("hook").map(({ at }) => new Date(at))).toEqual([weekAgo, weekAgo]));
});

test("a week's spool arrives once and in order, in bounded memory, while hooks go on", {
  timeout: 900_000,
}, async () => {
  const count = Number(process.env.HOOKSCOPE_TEST_SPOOL_EVENTS ?? 3000);
  const { m, server } = await withWaiting(0);
  const nowMs = Date.now();
  for (const n of upTo(count)) {
    // Pids come round many times in a week.
    const name = `${(n * 7) % 2003}-${Math.floor(n / 2003)}.settings`;
    const at = new Date(nowMs - 7 * 86_400_000 * (1 - n / count));
    fs.utimesSync(m.leave(name, { n, session_id: `s${Math.floor(n / 250)}` }), at, at);
  }
  await m.fire({ n: count });
  await eventually(() => expect(server.bodies).not.toEqual([]));
  expect(await m.fire({ n: count + 1 })).toEqual({ code: 0, stdout: "", stderr: "" });
  await vi.waitUntil(() => server.bodies.at(-1).includes(`"n":${count + 1}}`), { timeout: 600_000 });

  // Read from the wire, where a repeat would show.
  const sent = server.bodies.flatMap((body) => Array.from(body.matchAll(/"n":(\d+)/g), ([, n]) => Number(n)));
  expect([sent.length, sent.findIndex((n, index) => n !== index)]).toEqual([count + 2, -1]);
  const [, peakKib] = /VmHWM:\s+(\d+)/.exec(fs.readFileSync(`/proc/${m.uploaderPid()}/status`, "utf8"));
  expect(peakKib * 1024).toBeLessThanOrEqual(80e6);
});

test("events that come one by one in an outage share a file", async () => {
  const { m, server } = await withWaiting(0);
  await server.stop();
  for (const n of upTo(3)) {
    await m.fire({ n });
    await eventually(() => expect(m.inbox()).toEqual([]));
  }
  const outbox = fs.readdirSync(m.data("spool")).find((name) => name.startsWith("outbox-"));
  expect(fs.readdirSync(m.data("spool", outbox))).toHaveLength(1);
  await server.start();
  expect((await m.cli("flush")).code).toBe(0);
  expect(numbersAt(server)).toEqual(upTo(3));
});

test("an event's second copy is known to the next uploader, and only once", async () => {
  const { m, server } = await withWaiting(0);
  const at = new Date();
  for (const [name, arrived] of [
    ["1-0.settings", 1],
    ["2-0.plugin", 1],
    ["3-0.plugin", 2],
  ]) {
    fs.utimesSync(m.leave(name, { n: 0 }), at, at);
    await m.cli("flush");
    expect(numbersAt(server)).toHaveLength(arrived);
  }
});

test("a proxy's smaller limit splits the batch, and cuts only the record that cannot pass", async () => {
  const { m, server } = await withWaiting(20, { text: "x ".repeat(10_000) });
  m.leave("99-0.settings", { n: 20, text: "x ".repeat(150_000) });
  server.fault = (response, body) => body.length > 100_000 && response.writeHead(413).end();
  expect((await m.cli("flush")).code).toBe(0);
  expect(numbersAt(server)).toEqual(upTo(21));
  expect(server.records("hook").filter(({ payload }) => payload.text.includes("[cut by"))).toHaveLength(1);
});

test("rejected and unreadable events are kept and reported, and cost no other", async () => {
  const { m, server } = await withWaiting(3);
  put(m.data("spool", "inbox", "4000000000-0.settings"), '{"session_id": "s1", "cut');
  server.reject = ({ payload }) => (payload.n === 1 ? "Not today." : null);
  // The time that a slow server takes must not come out of the wait for the cut event.
  server.fault = (response, _body, store) => setTimeout(() => response.end(JSON.stringify(store())), 1200);
  const { code, stderr } = await m.cli("flush");
  expect([code, numbersAt(server)]).toEqual([1, [0, 2]]);
  expect(stderr).toMatch(/Set aside 2 events.*Not today/s);
  expect(server.heartbeats.at(-1)).toMatchObject({ backlog: 0, setAside: 2 });

  server.reject = () => null;
  server.fault = () => false;
  expect((await m.cli("flush", "--rejected")).code).toBe(0);
  expect(numbersAt(server)).toEqual(upTo(3));
});

test("an event that is still being written arrives whole", async () => {
  const { m, server } = await withWaiting(0);
  const json = JSON.stringify(m.payload({ n: 0 }));
  const path = put(m.data("spool", "inbox", `${process.pid}-0.settings`), json.slice(0, 20));
  await m.fire({ n: 1 });
  await eventually(() => expect(numbersAt(server)).toEqual([1]));
  fs.appendFileSync(path, json.slice(20));
  await eventually(() => expect(numbersAt(server)).toEqual([0, 1]));
});

test("at the cap new events are dropped and counted, until there is room", async () => {
  const { m, server } = await withWaiting(3, { text: "x ".repeat(1000) });
  await m.cli("config", "spool-limit", "0.001");
  await server.stop();
  await m.cli("flush", "--wait", "0.1");
  expect(await m.fire({ n: 99 })).toEqual({ code: 0, stdout: "", stderr: "" });
  expect((await m.cli("doctor")).stdout).toMatch(/spool is full.*Dropped 1 event/s);

  await server.start();
  expect((await m.cli("flush")).stderr).toContain("Dropped 1 event");
  expect(server.heartbeats.at(-1)).toMatchObject({ dropped: 1 });
  await m.fire({ n: 3 });
  await eventually(() => expect(numbersAt(server)).toEqual(upTo(4)));
});

test("when no byte can be written, events stay put offline and are sent online", async () => {
  const { m, server } = await withWaiting(3);
  const flushOnFullDisk = () =>
    m.shell(`trap '' XFSZ; ulimit -f 0; '${process.execPath}' '${bundle}' flush --wait 0.1`);
  fs.rmSync(m.data("bin"), { recursive: true });
  await server.stop();
  expect((await flushOnFullDisk()).code).toBe(1);
  expect(m.inbox()).toHaveLength(3);
  await server.start();
  expect((await flushOnFullDisk()).code).toBe(0);
  expect(numbersAt(server)).toEqual(upTo(3));
});

test("fifty hooks at once all arrive", async () => {
  const { m, server } = await withWaiting(0);
  await Promise.all(upTo(50).map((n) => m.fire({ n })));
  await eventually(() => expect(numbersAt(server)).toEqual(upTo(50)));
});

test.each([
  ["put back", 86_400_000],
  ["put forward", -86_400_000],
])("a clock that was %s strands nothing", async (_name, skewMs) => {
  const { m, server } = await withWaiting(1);
  const before = new Date(Date.now() + skewMs);
  fs.utimesSync(put(m.data("spool", "uploader.lease"), `${process.pid}\n`), before, before);
  const connection = JSON.parse(fs.readFileSync(m.data("connection.json"), "utf8"));
  put(m.data("connection.json"), JSON.stringify({ ...connection, sinceMs: before.getTime() }));
  put(m.transcript(), jsonl([m.row("u1")]));
  expect((await m.cli("flush")).code).toBe(0);
  expect([numbersAt(server), server.records("transcript").length]).toEqual([[0], 1]);
});

test("kill -9 of the uploader at seeded moments loses and repeats nothing", async () => {
  const kills = Number(process.env.HOOKSCOPE_TEST_KILLS ?? 6);
  const { m, server } = await withWaiting(0);
  const rounds = fc.sample(fc.record({ delayMs: fc.nat(150), isOffline: fc.boolean() }), { seed: 8, numRuns: kills });
  let n = 0;
  for (const { delayMs, isOffline } of rounds) {
    server.fault = (response) => isOffline && response.writeHead(503).end();
    for (const _ of upTo(99)) m.leave(`${4_000_000_000 + n}-0.settings`, { n: n++, text: "x ".repeat(4000) });
    fs.appendFileSync(n === 99 ? put(m.transcript(), "") : m.transcript(), jsonl([m.row(`u${n}`)]));
    await m.fire({ n: n++ });
    await eventually(() => expect(m.uploaderPid()).not.toBeNull());
    await sleep(delayMs);
    const pid = m.uploaderPid();
    m.killUploader();
    await eventually(() => expect(isAlive(pid)).toBe(false));
  }
  server.fault = () => false;
  expect((await m.cli("flush")).code).toBe(0);
  expect(numbersAt(server)).toEqual(upTo(n));
  expect(server.records("transcript")).toHaveLength(kills);
});
