import { gzipSync } from "node:zlib";
import protobuf from "protobufjs";
import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { projectPending } from "@/lib/server/projection";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { otlpRequestsOf } from "@/lib/server/testing/recording-files";
import { POST as postMetrics } from "../metrics/route";
import { POST } from "./route";

const db = await testDb();
const token = (await testPerson(db, "ada")).ingestToken;

const TIME_NANOS = "1798879885210000000";
const attributesOf = (sessionId) => ({
  "session.id": sessionId,
  "event.name": "api_request",
  model: "claude-opus-5",
  input_tokens: 25,
  output_tokens: 0,
});

const jsonLog = (attributes, int = Number) => ({
  timeUnixNano: TIME_NANOS,
  attributes: Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === "number" ? { intValue: int(value) } : { stringValue: value },
  })),
});
const exportOf = (...logRecords) => ({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] });

/** Written field by field from the OTLP specification, so that it does not share the product's schema. */
function protobufExport(attributes) {
  const writer = protobuf.Writer.create();
  const open = (field) => writer.uint32((field << 3) | 2).fork();
  for (const field of [1, 2, 2]) open(field);
  writer.uint32((1 << 3) | 1).fixed64(TIME_NANOS);
  for (const [key, value] of Object.entries(attributes)) {
    open(6).uint32(10).string(key);
    if (typeof value === "number")
      open(2)
        .uint32(3 << 3)
        .int64(value);
    else open(2).uint32(10).string(value);
    writer.ldelim().ldelim();
  }
  return Buffer.from(writer.ldelim().ldelim().ldelim().finish());
}

const postProtobuf = (body, headers = {}, handler = POST) =>
  call(handler, { path: "/v1/logs", token, body, headers: { "content-type": "application/x-protobuf", ...headers } });

async function inputTokens(sessionId) {
  await projectPending(db);
  return (await db.query(sql`SELECT input FROM sessions WHERE session_id = ${sessionId}`))[0]?.input;
}

test("one request is charged once, as JSON with either spelling of its integers, as protobuf and gzipped", async () => {
  const attributes = attributesOf("encodings");
  const answer = await postProtobuf(protobufExport(attributes));
  expect([answer.status, answer.headers.get("content-type"), (await answer.arrayBuffer()).byteLength]).toEqual([
    200,
    "application/x-protobuf",
    0,
  ]);
  expect(await inputTokens("encodings")).toBe(25);
  for (const int of [Number, String]) {
    expect(await (await call(POST, { token, json: exportOf(jsonLog(attributes, int)) })).json()).toEqual({});
  }
  expect((await postProtobuf(gzipSync(protobufExport(attributes)), { "content-encoding": "gzip" })).status).toBe(200);
  expect(await inputTokens("encodings")).toBe(25);
});

test("an odd record is a partial success, and the others are stored", async () => {
  const json = exportOf(
    jsonLog({ "event.name": "api_request" }),
    { attributes: 7 },
    jsonLog(attributesOf("partial"), String),
  );
  const { partialSuccess } = await (await call(POST, { token, json })).json();
  expect(partialSuccess).toEqual({ rejectedLogRecords: "2", errorMessage: expect.stringContaining("session.id") });
  expect(await inputTokens("partial")).toBe(25);
});

test("half a character in one record costs no other", async () => {
  const odd = protobufExport({ ...attributesOf("odd"), error: "@@@" });
  odd.write("\xed\xa0\xbd", odd.indexOf("@@@"), "latin1");
  expect((await postProtobuf(Buffer.concat([odd, protobufExport(attributesOf("beside"))]))).status).toBe(200);
  expect([await inputTokens("odd"), await inputTokens("beside")]).toEqual([25, 25]);
});

test.each([
  [400, "not an OTLP export request", "\n\x7f{", {}],
  [400, "not an OTLP export request", '{"resourceLogs":7}', {}],
  [401, "token is unknown", "", { authorization: "Bearer wrong" }],
  [403, "other sites", "", { origin: "https://example.com" }],
  [415, "must be gzip", "", { "content-encoding": "br" }],
])("a %i is a Status in the encoding of the request: %s", async (status, words, body, headers) => {
  const binary = await postProtobuf(Buffer.from(body), headers);
  expect([binary.status, binary.headers.get("content-type")]).toEqual([status, "application/x-protobuf"]);
  const reader = protobuf.Reader.create(await binary.arrayBuffer().then(Buffer.from));
  expect([reader.uint32() >> 3, reader.string()]).toEqual([2, expect.stringContaining(words)]);
  const text = await postProtobuf(body, { ...headers, "content-type": "application/json; charset=utf-8" });
  expect([text.status, (await text.json()).message]).toEqual([status, expect.stringContaining(words)]);
});

test("an empty export succeeds, and one of another type is refused", async () => {
  expect((await postProtobuf(Buffer.alloc(0))).status).toBe(200);
  expect((await postProtobuf("{}", { "content-type": "text/plain" })).status).toBe(415);
});

test("metrics are acknowledged, with a warning until their session has other records", async () => {
  const [logs, metrics] = otlpRequestsOf("plain").map(({ body }) => ({ token, json: body }));
  expect((await (await call(postMetrics, metrics)).json()).partialSuccess.errorMessage).toContain("OTEL_LOGS_EXPORTER");
  await call(POST, logs);
  expect(await (await call(postMetrics, metrics)).json()).toEqual({});

  const writer = protobuf.Writer.create();
  const nesting = [1, 2, 2, 7, 1, 7];
  for (const field of nesting) writer.uint32((field << 3) | 2).fork();
  writer.uint32(10).string("session.id").uint32(18).fork().uint32(10).string("unseen").ldelim();
  for (const _ of nesting) writer.ldelim();
  const answer = await postProtobuf(Buffer.from(writer.finish()), {}, postMetrics);
  expect([answer.status, await answer.text()]).toEqual([200, expect.stringContaining("OTEL_LOGS_EXPORTER")]);
});
