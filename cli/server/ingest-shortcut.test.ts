import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { MAX_BODY_BYTES } from "@/lib/model/limits";
import { sql } from "@/lib/server/db";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { listen } from "./http-server";
import { withIngestShortcut } from "./ingest-shortcut";

const db = await testDb();
const { ingestToken } = await testPerson(db, "ada");
const http = await listen("127.0.0.1", 0);
http.serve(withIngestShortcut((_request, response) => response.writeHead(204).end()));
afterAll(() => http.server.close().closeAllConnections());

const recordOf = (sessionId) =>
  JSON.stringify({
    id: "1",
    at: new Date().toISOString(),
    payload: { session_id: sessionId, hook_event_name: "Stop" },
  });

function post(body, headers = {}, path = "/api/v1/events") {
  const usual = { host: "localhost", authorization: `Bearer ${ingestToken}`, "content-length": body.length };
  const lines = Object.entries({ ...usual, ...headers }).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.concat([Buffer.from(`POST ${path} HTTP/1.1\r\n${lines.join("")}\r\n`), Buffer.from(body)]);
}

/** Sends each request over one connection once the one before is answered, as a client with keep-alive does. */
async function statusesOf(...requests) {
  const socket = connect(http.port, "127.0.0.1");
  onTestFinished(() => void socket.destroy());
  let answers = "";
  socket.on("data", (data) => (answers += data));
  const statuses = () => Array.from(answers.matchAll(/HTTP\/1\.1 (\d+)/g), ([, status]) => Number(status));
  for (const [index, request] of requests.entries()) {
    socket.write(request);
    await vi.waitUntil(() => statuses().length > index, { timeout: 20_000 });
  }
  return statuses();
}

test("it checks the host, the origin and the token, and leaves other paths to Next", async () => {
  const record = recordOf("checked");
  expect(
    await statusesOf(
      post(record, { host: "rebound.example.com" }),
      post(record, { origin: "https://example.com" }),
      post(record, { authorization: "Bearer hsk_unknown" }),
      post(record, {}, "/api/v1/other"),
      post(record, { "set-cookie": "a=b", "x-odd": "ü" }),
    ),
  ).toEqual([403, 403, 401, 204, 200]);
});

test.each([
  ["not gzip", 400, () => randomBytes(2 * 1024 * 1024)],
  [
    "too large once decompressed",
    413,
    () => Buffer.concat([gzipSync(Buffer.alloc(MAX_BODY_BYTES + 1)), gzipSync(randomBytes(2 * 1024 * 1024))]),
  ],
])(
  "after a body that is refused half read, as %s, the connection serves the next request",
  async (name, status, body) => {
    expect(await statusesOf(post(body(), { "content-encoding": "gzip" }), post(recordOf(name)))).toEqual([status, 200]);
  },
);

test("a body that is cut off stores nothing, though its first line is whole", async () => {
  const socket = connect(http.port, "127.0.0.1").resume();
  socket.end(post(`${recordOf("cut")}\n`, { "content-length": 10_000 }));
  await once(socket, "close");
  expect(await statusesOf(post(recordOf("after")))).toEqual([200]);
  expect(await db.query(sql`SELECT FROM session_owners WHERE session_id = 'cut'`)).toEqual([]);
});
