import { gzipSync } from "node:zlib";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { pageQuerySchema } from "@/lib/model/api/page";
import { MAX_BODY_BYTES } from "@/lib/model/limits";
import { sql } from "@/lib/server/db";
import { connect } from "@/lib/server/db/connect";
import { testDb } from "@/lib/server/testing";
import { decodeCursor, readBody, route, toPage } from ".";
import { type CallOptions, call } from "./testing/call";

const MIB = 1024 * 1024;
const GZIP = { "content-encoding": "gzip" };

beforeAll(async () => void (await testDb()));
afterEach(() => vi.unstubAllEnvs());

const measure = route({ access: "public" }, async ({ request }) => ({ bytes: (await readBody(request)).length }));

async function outcome(handler: typeof measure, options?: CallOptions) {
  const response = await call(handler, options);
  const json = await response.json();
  return json.error ? `${response.status} ${json.error.code}` : json;
}

describe("site checks", () => {
  test.each([
    [{ host: "localhost:4747", origin: "http://localhost:4747" }, { bytes: 0 }],
    [{ host: "[::1]:4747" }, { bytes: 0 }],
    [{ host: "rebound.example.com:4747" }, "403 bad_host"],
    [{ host: "127.0.0.1.example.com" }, "403 bad_host"],
    [{ host: "not a host" }, "403 bad_host"],
    [{ origin: "https://example.com" }, "403 bad_origin"],
    [{ origin: "http://127.0.0.1:3000" }, "403 bad_origin"],
    [{ origin: "null" }, "403 bad_origin"],
  ])("%j", async (headers, expected) => {
    expect(await outcome(measure, { headers })).toEqual(expected);
  });

  test("the public address passes, whether or not the proxy keeps the Host header", async () => {
    vi.stubEnv("HOOKSCOPE_PUBLIC_URL", "https://team.example.com");
    const origin = "https://team.example.com";
    expect(await outcome(measure, { headers: { host: "team.example.com", origin } })).toEqual({ bytes: 0 });
    expect(await outcome(measure, { headers: { origin } })).toEqual({ bytes: 0 });
    expect(await outcome(measure, { headers: { host: "team.example.com", origin: "http://team.example.com" } })).toBe(
      "403 bad_origin",
    );
  });
});

describe("bodies", () => {
  const endless = (chunk: Uint8Array) => new ReadableStream({ pull: (controller) => controller.enqueue(chunk) });

  test.each<[string, () => CallOptions, unknown]>([
    ["at the limit", () => ({ body: Buffer.alloc(MAX_BODY_BYTES) }), { bytes: MAX_BODY_BYTES }],
    ["gzipped", () => ({ body: gzipSync("x".repeat(5000)), headers: GZIP }), { bytes: 5000 }],
    [
      "declared too large",
      () => ({ body: "x", headers: { "content-length": `${MAX_BODY_BYTES + 1}` } }),
      "413 too_large",
    ],
    ["chunked without end", () => ({ body: endless(Buffer.alloc(MIB)) }), "413 too_large"],
    [
      "too large once decompressed",
      () => ({ body: gzipSync(Buffer.alloc(MAX_BODY_BYTES + 1)), headers: GZIP }),
      "413 too_large",
    ],
    ["cut gzip", () => ({ body: gzipSync("x".repeat(5000)).subarray(0, 20), headers: GZIP }), "400 bad_request"],
    ["not gzip", () => ({ body: "plain", headers: GZIP }), "400 bad_request"],
    ["in another encoding", () => ({ body: "x", headers: { "content-encoding": "br" } }), "415 unsupported_encoding"],
  ])("%s", async (_name, options, expected) => {
    expect(await outcome(measure, options())).toEqual(expected);
  });

  test("one sender's flood gets 429 while another goes on, and the room comes back", async () => {
    let finish = () => {};
    const finished = new Promise<void>((resolve) => (finish = resolve));
    const held = vi.fn();
    const slow = route({ access: "public" }, async ({ request }) => held(await readBody(request)) ?? finished);
    const body = Buffer.alloc(MAX_BODY_BYTES);
    const flood = [call(slow, { token: "a", body }), call(slow, { token: "a", body })];
    await vi.waitUntil(() => held.mock.calls.length === 2, { timeout: 20_000 });

    const refused = await call(measure, { token: "a", body: Buffer.alloc(MIB) });
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "1"]);
    expect(await outcome(measure, { token: "b", body: Buffer.alloc(MIB) })).toEqual({ bytes: MIB });
    finish();
    await Promise.all(flood);
    expect(await outcome(measure, { token: "a", body: Buffer.alloc(MIB) })).toEqual({ bytes: MIB });
  });
});

describe("input and answers", () => {
  test("a query is parsed by its schema, and an empty value is absent", async () => {
    const query = pageQuerySchema.extend({ tool: z.array(z.string()).optional() });
    const echo = route({ access: "public", query }, (input) => input.query);
    expect(await outcome(echo, { path: "/?tool=Bash&cursor=" })).toEqual({ limit: 100, tool: ["Bash"] });
    const refused = await (await call(echo, { path: "/?limit=1001" })).json();
    expect(refused.error.message).toMatch(/^limit: /);
  });

  test("a JSON body may have a byte order mark, must be JSON, and from a stranger must be small", async () => {
    const echo = route({ access: "public", body: z.object({ a: z.number() }) }, ({ body }) => body);
    expect(await outcome(echo, { body: '\uFEFF{"a":1}\r\n' })).toEqual({ a: 1 });
    expect(await outcome(echo, { body: '{"a":' })).toBe("400 bad_request");
    expect(await outcome(echo, { json: { a: 1, padding: "x".repeat(20_000) } })).toBe("413 too_large");
  });

  test("pages follow each other, and a foreign cursor is refused", () => {
    const { items, nextCursor } = toPage([1, 2, 3], 2, (row) => [row]);
    expect([items, decodeCursor(nextCursor, z.tuple([z.number()]))]).toEqual([[1, 2], [2]]);
    expect(toPage([1, 2], 2, String).nextCursor).toBeNull();
    expect(() => decodeCursor(nextCursor, z.string())).toThrow("cursor");
  });
});

describe("failures", () => {
  test("an unexpected error says nothing of its cause", async () => {
    const response = await call(route({ access: "public" }, () => Promise.reject(new Error("a prompt"))));
    expect([response.status, (await response.text()).includes("a prompt")]).toEqual([500, false]);
  });

  test("a NUL that reaches the database is the caller's mistake", async () => {
    expect(await outcome(route({ access: "public" }, ({ db }) => db.query(sql`SELECT ${"\0"}::text`)))).toBe(
      "400 bad_request",
    );
  });

  test.each([
    ["53100", "503 database_unavailable"],
    ["53300", "503 database_unavailable"],
    ["57P03", "503 database_unavailable"],
    ["22021", "400 bad_request"],
  ])("Postgres's error %s means the same through Prisma", async (code, expected) => {
    const handler = route({ access: "public" }, ({ db }) => db.prisma.setting.findMany());
    const db = await testDb();
    await db.query(
      sql.raw(`DROP TABLE settings;
        CREATE FUNCTION fail() RETURNS boolean AS $$ BEGIN RAISE 'no' USING errcode = '${code}'; END $$ LANGUAGE plpgsql;
        CREATE VIEW settings AS SELECT '' AS key, '1'::jsonb AS value, now() AS updated_at WHERE fail()`),
    );
    expect(await outcome(handler)).toBe(expected);
  });

  test("a database that is away gives 503 and a time to come back", async () => {
    const away = connect({ host: import.meta.dirname });
    const response = await call(route({ access: "public" }, () => away.query(sql`SELECT 1`)));
    await away.close();
    expect([response.status, response.headers.get("retry-after")]).toEqual([503, "5"]);
  });
});
